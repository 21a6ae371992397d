"""The scores as people see them: replies in chat, the web page and exports."""

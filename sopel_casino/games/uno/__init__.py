"""UNO. `game.Uno` is what a table sees; `engine` knows the rules and `wording` the words."""

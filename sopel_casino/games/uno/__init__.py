"""UNO. `game.Uno` is what a table sees; `engine` plays by the `rules`, and `wording` tells it."""

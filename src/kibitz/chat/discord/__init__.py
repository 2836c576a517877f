"""Tables in Discord's channels. Needs the ``discord`` extra."""

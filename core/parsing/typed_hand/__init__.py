"""A whole hand as it is typed in chat: `BTN 20bb AQo, CO opens 2.2`.

`words` cuts the text into tokens, and `telling` works out who holds what and who did what. `setting` makes
the table from that, `dealing` the cards, and `replay` plays the actions. `reading` joins them.
"""

"""The sheet of finding friends, its rules editor, and its table on the Rulings page."""

from referee_app.ui.games.common.view import View
from referee_app.ui.games.friends.match_sheet import FriendsMatchSheet
from referee_app.ui.games.friends.rules_editor import FriendsEditor
from referee_app.ui.games.friends.sequel import TableSequel

VIEW = View(FriendsMatchSheet, FriendsEditor, TableSequel)

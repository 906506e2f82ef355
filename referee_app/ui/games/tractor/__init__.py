"""Tractor's sheet, its rules editor, and the fine that follows a ruling."""

from referee_app.ui.games.common.view import View
from referee_app.ui.games.tractor.fine_sequel import FineSequel
from referee_app.ui.games.tractor.lone_levels_line import LoneLevelsLine
from referee_app.ui.games.tractor.match_sheet import MatchSheet
from referee_app.ui.games.tractor.rules_editor import ScoringEditor

VIEW = View(MatchSheet, ScoringEditor, FineSequel, LoneLevelsLine)

"""An event that the regulations announce as one of teams."""

import pytest

from referee_app.desk.running.rounds import pair_round
from referee_app.event.as_json.document import from_document
from referee_app.event.snapshot import Snapshot
from referee_app.language.refusal import Refusal
from tests.invented import document


def test_it_is_paired_only_once_its_teams_are_made():
    announced = document(4) | {"regulations": {"pairs_in_a_team": 2}}
    with pytest.raises(Refusal, match="Make the teams first"):
        pair_round(Snapshot(from_document(dict(announced))))
    teams = [{"number": 1, "name": "甲", "pairs": [1, 2]}, {"number": 2, "name": "乙", "pairs": [3, 4]}]
    paired = Snapshot(pair_round(Snapshot(from_document(announced | {"teams": teams}))).event)
    assert len(paired.draft.tables) == 2

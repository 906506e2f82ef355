"""A player who was replaced after playing is honoured with the pair, under a name that can be mended."""

import pytest
from msgspec.structs import replace

from referee_app.desk.people import respelling, substitutes
from referee_app.event.model import Certificates
from referee_app.event.snapshot import Snapshot
from referee_app.formats.swiss.settings import Swiss
from referee_app.language.i18n import render
from referee_app.language.refusal import Refusal
from referee_app.reports.handouts.certificates import certificates_report
from referee_app.reports.handouts.notice import notice_report
from tests.desk.playing import after, begun, paired, played_out, scored


def with_substitutes(team_size=0):
    """Of pair 1, 乙1 is replaced before round 1, and 甲1 after it."""
    now = after(substitutes.substitute(begun(2, Swiss(planned_rounds=2), team_size=team_size), 1, 1, "先替", 1))
    now = after(substitutes.substitute(scored(paired(now)), 1, 0, "后替", 2))
    return played_out(now)[0]


def champions(now, each_player):
    report = certificates_report([Snapshot(replace(now.event, certificates=Certificates(each_player=each_player)))])
    of_champions = [certificate for certificate in report.certificates if render(certificate.award, "en") == "Champion"]
    return [render(certificate.winner, "en") for certificate in of_champions]


def test_whoever_played_gets_a_certificate_and_whoever_did_not_gets_none():
    now = with_substitutes()
    assert champions(now, each_player=True) == ["后替", "先替", "甲1"]
    assert champions(now, each_player=False) == ["后替, 先替, 甲1"]
    assert "后替, 先替, 甲1" in [render(cell, "en") for cell in notice_report([now]).all_tables[0].rows[0]]


def test_so_does_whoever_played_for_a_team():
    assert champions(with_substitutes(team_size=2), each_player=True) == ["后替", "先替", "甲1", "甲2", "乙2"]


def test_the_spelling_is_mended_in_the_rounds_that_they_played():
    now = after(respelling.mend_spelling(with_substitutes(), 1, {1: " 贾一 "}))
    assert now.as_in(1).entrant(1).names == ("贾一", "先替")
    assert champions(now, each_player=True) == ["后替", "先替", "贾一"]
    with pytest.raises(Refusal, match="cannot be empty"):
        respelling.mend_spelling(now, 1, {1: " "})

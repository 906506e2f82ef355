import io
import json
import sys

import pytest

DEAL = {"rules": "standard-2", "level": "7", "trump": "C"}


@pytest.fixture
def judge(referee, monkeypatch):
    def ask(*questions):
        lines = [each if isinstance(each, bytes) else json.dumps(DEAL | each).encode() for each in questions]
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"\r\n".join(lines))))
        return [json.loads(line) for line in referee("judge").splitlines()]

    return ask


def test_each_question_is_answered_with_its_reason(judge):
    answers = judge(
        {"ask": "forms", "cards": "D6 D6 D8 D8 DA"},
        {"ask": "trick", "plays": ["D9", "DK", "C2", "H7"]},
        {"ask": "follow", "lead": "D9 D9", "hand": "D2 D3 DQ DQ", "play": "D2"},
        {"ask": "throw", "cards": "DA D9 D9", "others": ["", "DJ DJ", ""]},
        {"ask": "declare", "standing": "H7", "bid": "S7 S7", "by": "partner"},
    )
    expected = [
        {"forms": ["22", "1"]},
        {"winner": 3, "multiplier": 2},
        {"legal": False, "suggested": "DQ DQ"},
        {"stands": False, "at_fault": 2, "penalty": 20, "must_lead": "D9 D9", "beaten_by": "DJ DJ"},
        {"allowed": True},
    ]
    assert all(
        answer.items() >= facts.items() and answer["why"] for answer, facts in zip(answers, expected, strict=True)
    )


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (b"not json", "one JSON object"),
        (b"[" * 100_000, "one JSON object"),
        (b'{"ask": "\xff"}', "Save it as UTF-8"),
        (b'{"ask": "baifen", "points": 25, "points": 80}', "“points” is given twice"),
        ({"ask": "riddle"}, "must be one of"),
        ({"ask": "forms"}, "“cards” is missing"),
        ({"ask": "forms", "cards": "DA DA DA"}, "only 2"),
        ({"ask": "forms", "cards": "\ud800"}, "no card"),
        ({"ask": "forms", "cards": "DA", "trump": "X"}, "not a trump"),
        ({"ask": "forms", "cards": "DA", "rules": {"decks": 9}}, "Decks"),
        ({"ask": "trick", "plays": ["DA", "DK"]}, "from 4 to 12"),
        ({"ask": "throw", "cards": "DA SA", "others": ["", "", ""]}, "more than one suit"),
        ({"ask": "follow", "lead": "D9", "hand": "D2", "play": "D3"}, "not in the hand"),
    ],
    ids=range(13),
)
def test_a_question_that_cannot_be_gets_an_error_and_the_next_is_still_read(judge, question, cause):
    refused, answered = judge(question, {"ask": "forms", "cards": "DA"})
    assert cause in refused["error"] and answered["forms"] == ["1"]


def test_a_question_from_a_chinese_console(judge):
    line = json.dumps(DEAL | {"ask": "forms", "cards": "方块AAKK", "trump": "梅花"}, ensure_ascii=False)
    assert [answer["forms"] for answer in judge(line.encode("gb18030"), b"", line.encode("utf-8-sig"))] == [["22"]] * 2


@pytest.mark.parametrize(
    ("cards", "form"), [("大王", "1"), ("大王 大王 小王 小王", "22"), ("红桃A红桃A红桃K红桃K", "22")]
)
def test_a_question_with_few_chinese_characters(judge, cards, form):
    line = json.dumps(DEAL | {"ask": "forms", "cards": cards}, ensure_ascii=False)
    assert judge(line.encode("gbk"))[0]["forms"] == [form]


def test_the_other_games(judge):
    pig, twice, bid, low = judge(
        {"ask": "gongzhu", "taken": "SQ C10 H5", "exposed": "SQ"},
        {"ask": "gongzhu", "taken": "SQ SQ"},
        {"ask": "baifen", "bid": 80, "points": 25, "last_trick": False},
        {"ask": "baifen", "bid": 55, "points": 0, "last_trick": False},
    )
    assert (pig["score"], bid["winner"]) == (-420, "attackers")
    assert "taken twice" in twice["error"] and "55" in low["error"]


def test_a_larger_table_has_a_hand_for_each_player(judge):
    trick, throw, too_long, too_few, miscounted = judge(
        {"ask": "trick", "plays": ["D9", "DK", "C2", "D3", "DA", "C3"]},
        {"ask": "throw", "cards": "DA D9 D9", "others": ["", "", "", "", "", "DJ DJ"]},
        {"ask": "follow", "players": 12, "lead": "D9", "hand": "D2 D2 D3 D3 D4 D4 D5 D5 D6", "play": "D2"},
        {"ask": "trick", "plays": ["D9", "DK", "C2"]},
        {"ask": "trick", "players": 6, "plays": ["D9", "DK", "C2", "D3"]},
    )
    assert trick["winner"] == 5
    assert "sixth player" in trick["why"]
    assert (throw["stands"], throw["beaten_by"]) == (False, "DJ DJ")
    assert "a hand of 8" in too_long["error"]
    assert "4" in too_few["error"]
    assert "6 players, but 4 hands" in miscounted["error"]

"""Nine pairs and four rounds, by keyboard alone, from the start screen to the workbook."""

import openpyxl

from tests.ui.driver import cells, file_named

NAMES = ["银杏", "=王牌", "<b>粗</b>", "A&B", "双抠", "老友记", "红桃五", "东风", "南山南"]
LEVELS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "A+"]
KEYS = [*LEVELS[:9], "11", "q", "13", "a", "15"]


def test_a_whole_event(referee):
    referee.type("\n冬季杯\n")
    for number, name in enumerate(NAMES, 1):
        referee.type(f"{name}\n张{number}\n李{number}\n单位{'甲乙丙'[number % 3]}\n")
    assert [pair.name for pair in referee.snapshot.event.entrants] == NAMES

    # Kept by the test itself: match points, level difference, and the levels reached, latest first.
    tally = {name: [0, 0, []] for name in NAMES}
    meetings, byes = set(), set()

    def score(name, points, difference=0, reached=0):
        tally[name] = [tally[name][0] + points, tally[name][1] + difference, [reached, *tally[name][2]]]

    for number in range(1, 5):
        referee.type("<Ctrl+Return>")
        *tables, bye = cells(referee.page.seating.table)
        assert f"Round {number} of 4 · draft" in referee.words
        referee.type("<Ctrl+Return>")
        byes.add(bye[2])
        score(bye[2], 2)
        for table, _, ns, _, _, _, ew, *_ in reversed(tables):
            assert not referee.screen.header.next.isEnabled()
            if (number, table) == (2, "4"):
                referee.type("4\n-2\n")
                score(ns, 2)
                score(ew, 0, -13)
                continue
            meetings.add(frozenset((ns, ew)))
            if table == "1":
                # North deals. 55: up two. 85 + 10×6 + 20 = 165: a takeover. 0: east-west up three.
                referee.type("/1\n55\n8\n85+10*6-12\n0\n")
                referee.type("/0/")
                steps = 2, 3
            else:
                steps = (3 * number + 4 * int(table)) % 14, (number * int(table) + 5) % 13
                referee.type(f"{table}\n{KEYS[steps[0]]}{KEYS[steps[1]]}\n")
            for name, (own, other) in ((ns, steps), (ew, steps[::-1])):
                score(name, 1 + (own > other) - (own < other), own - other, own)
    assert (len(meetings), len(byes)) == (15, 4)

    referee.quit()
    referee.start()
    # The recent event comes after the four tiles, and after the offer of a season with its "no thanks".
    referee.type("\t" * 6 + "\n")
    assert "Finished" in referee.words
    with referee.answering(file_named(referee.folder / "成绩.xlsx")):
        referee.type("<Ctrl+E>")

    sheet = openpyxl.load_workbook(referee.folder / "成绩.xlsx")["Standings"]
    exported = {row[2]: (row[0], row[-2], row[-1]) for row in sheet.iter_rows(6, 14, values_only=True)}
    assert exported == {
        name: (1 + sum(other > own for other in tally.values()), own[0], own[1]) for name, own in tally.items()
    }
    assert referee.page.banner.name.text() == next(iter(exported))
    referee.click("All the places")
    assert [row[3] for row in cells(referee.page.table)] == list(exported)

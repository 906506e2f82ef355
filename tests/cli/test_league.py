import json
from pathlib import Path

from openpyxl import load_workbook

from tests.invented import document


def test_a_league_is_published_at_once_and_takes_its_results_by_round(referee):
    Path("cup.json").write_text(json.dumps(document(4, system="round_robin", order="any", cycles=2)), encoding="utf-8")
    referee("export", "cup.json", "cup.tractor")
    published = referee("pair", "cup.tractor", "--json")
    assert (published["round"], [each["round"] for each in published["rounds"]]) == (1, [1, 2, 3, 4, 5, 6])
    assert "12 matches still to play" in referee.refused("pair", "cup.tractor")
    assert "--round" in referee.refused("result", "cup.tractor", 1, 9, 5)

    referee("result", "cup.tractor", 1, 9, 5, "--round", 4)
    assert "--reason" in referee.refused("result", "cup.tractor", 1, 8, 5, "--round", 4)
    standings = referee("show", "cup.tractor", "--json")["stages"][0]["standings"]
    assert [(row["number"], row["played"]) for row in standings] == [(4, 1), (2, 0), (3, 0), (1, 1)]
    referee("export", "cup.tractor", "cup.xlsx")
    assert "Played" in [cell for row in load_workbook("cup.xlsx").worksheets[0].values for cell in row]
    referee("export", "cup.tractor", "table.html", "--report", "league")
    assert "W 9:5" in Path("table.html").read_text(encoding="utf-8")

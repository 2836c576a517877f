import pytest

from kibitz.library import open_game
from support.server import Table, eventually
from support.tactics import edited

OWN = open_game("tactics").pack_files
TOUGH = edited(OWN, "pieces.csv", ["freshman"], life=77)["pieces.csv"]


def send(client, files, game="tactics", **more):
    bodies = [text.encode() for text in files.values()]
    query = {"name": list(files), "size": [len(body) for body in bodies], **more}
    return client.post(f"/api/packs/{game}", params=query, content=b"".join(bodies))


def test_loose_files_are_laid_over_a_pack_and_come_back_in_a_download(client):
    first = send(client, {"Pieces (1).csv": TOUGH}).json()
    assert [(c["row"], c["column"], c["after"]) for c in first["changes"]] == [
        ("Freshman", "life", "77")
    ]
    more = {
        "maps.csv": OWN["maps.csv"] + "roof,Roof,1,2,3,4\n",
        "obstacles.csv": OWN["obstacles.csv"] + "vent,roof,Vent\n",
    }
    second = send(client, more, pack=first["id"]).json()
    assert second["change_count"] == 3
    assert "roof" in second["options"]["map"]["values"]
    for form in ("xlsx", "zip"):
        file = client.get("/api/packs/tactics/file", params={"pack": second["id"], "form": form})
        again = client.post("/api/packs/tactics", content=file.content).json()
        assert again["changes"] == second["changes"]
    table = Table(client, "tactics", options={"map": "roof"}, pack=again["id"])
    assert table.get("/reference").json()["messages"]["map.roof"] == "Roof"
    assert table.post("/resign", 0).is_success
    rematch = table.post("/rematch", 0).json()["id"]
    assert client.get(f"/api/tables/{rematch}/reference").json()["messages"]["map.roof"] == "Roof"


@pytest.mark.parametrize(
    ("files", "status", "cause"),
    [
        ({"peices.csv": TOUGH}, 422, "no such file"),
        ({"pieces.csv": TOUGH.replace("77", "lots")}, 422, 'row 2: "life"'),
        ({"a.xlsx": "not a workbook"}, 422, "cannot be opened"),
        ({"pieces.csv": "x" * 2_000_001}, 422, "more than 2,000,000 bytes"),
        ({"freshman.png": "x" * 22_000_001}, 413, "22 MB at most"),
    ],
    ids=["stray", "cell", "damaged", "large", "huge"],
)
def test_a_bad_upload_is_refused(client, files, status, cause):
    answer = send(client, files)
    assert answer.status_code == status
    assert cause in answer.json()["message"]


def test_an_unknown_pack_is_said_to_be(client):
    run = {"game": "tactics", "bots": ["random", "random"], "pack": "0" * 64}
    for answer in (
        client.get("/api/packs/tactics", params={"pack": "0" * 64}),
        client.post("/api/lab/runs", json=run),
    ):
        assert answer.status_code == 404
        assert "Upload it again" in answer.json()["message"]


@pytest.mark.long
def test_the_lab_plays_an_uploaded_pack(client):
    renamed = edited(OWN, "courses.csv", ["energy"], name="Alchemy")["courses.csv"]
    pack = send(client, {"courses.csv": renamed}).json()["id"]
    order = {"game": "tactics", "bots": ["greedy", "greedy"], "games": 20, "pack": pack}
    run = f"/api/lab/runs/{client.post('/api/lab/runs', json=order).json()['id']}"
    eventually(lambda: client.get(run).json()["status"] in ("finished", "failed"), 600)
    assert "Alchemy" in client.get(f"{run}/report").text

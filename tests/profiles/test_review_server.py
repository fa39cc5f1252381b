import csv
import io
import json

import pytest

from kipfast import Document, Profile
from kipfast.review.review import PAGE, Review
from kipfast.review.server import make_app

TOKEN = "secret"


class Page:
    def __init__(self, documents, path, **selection):
        review = Review(documents, Profile(path), {"scoring": "paper"}, selection)
        self.client = make_app(review, TOKEN).test_client()
        self.client.environ_base["HTTP_X_KIPFAST_TOKEN"] = TOKEN

    def get(self, path):
        return self.client.get(f"/api/{path}").json

    def post(self, path, status=200, **body):
        response = self.client.post(f"/api/{path}", json=body)
        assert response.status_code == status, response.json
        return response.json

    def decide(self, action, text, index=0):
        return self.post("decisions", action=action, text=text, index=index)

    def rows(self, index=0, view=""):
        return {row["key"]: row for row in self.get(f"documents/{index}?view={view}")["phrases"]}

    def listed(self, index=0):
        return [key for key, row in self.rows(index).items() if row["listed"]]


@pytest.fixture
def page(papers, profile):
    return Page(papers, profile.path, top_n=3)


def test_a_document_comes_in_pieces_that_carry_its_phrases(page, papers):
    pieces = page.get("documents/0")["segments"]
    assert "".join(text for text, _ in pieces) == papers[0].text
    assert [text for text, keys in pieces if "text mining" in keys] == ["text mining"] * 2
    statuses = {key: row["status"] for key, row in page.rows().items()}
    assert statuses == {"text mining": "known", "ontology": "known", "lantern graph": "new"}
    why = page.get("documents/0/why?key=text mining")
    assert (why["rank"], why["count"], why["sum"]) == (1, 2, 15)


def test_a_removal_is_for_one_document_and_a_refusal_for_all(page):
    page.decide("remove", "ontology")
    assert page.listed(0) == ["text mining", "lantern graph"]
    assert "ontology" in page.listed(1)
    page.decide("refuse", "ontology")
    assert page.rows(1)["ontology"]["status"] == "refused"
    assert "ontology" not in page.listed(1)
    page.decide("unrefuse", "ontology", 1)
    assert "ontology" in page.listed(1)


def test_selected_text_joins_the_list_even_if_it_is_no_candidate(page, profile):
    key = page.decide("accept", "quite  good")["key"]
    row = page.rows()[key]
    assert (row["status"], row["score"], row["occurrences"]) == ("added", None, 1)
    assert page.get(f"documents/0/why?key={key}") is None
    assert profile.phrases()[0].source == "review"
    page.post("undo")
    assert key not in page.rows()
    assert profile.phrases() == []


def test_a_finished_list_stays_as_it_was_seen(page, profile, papers):
    seen = page.listed()
    page.post("documents/0/finish", done=True)
    profile.add("beacon tree", "beacon", "tree")
    assert set(page.listed()) == set(seen)
    restarted = Page(papers[::-1], profile.path, top_n=3)
    assert [item["id"] for item in restarted.get("documents?show=done")["items"]] == ["1"]
    page.post("documents/0/finish", done=False)
    assert "beacon tree" in page.listed()
    assert page.get("summary")["done"] == 0


def test_export_holds_the_lists_and_no_formula(profile, papers):
    page = Page([papers[0]._replace(id="=cmd()"), *papers[1:]], profile.path, top_n=3)
    page.decide("remove", "ontology")
    page.decide("accept", "lantern graphs")
    (row,) = map(json.loads, page.client.get("/api/export.jsonl").text.splitlines())
    statuses = {each["key"]: each["status"] for each in row["keyphrases"]}
    assert statuses == {"text mining": "known", "lantern graph": "added"}
    table = page.client.get("/api/export.csv?scope=all").data.decode("utf-8-sig")
    assert {line["id"] for line in csv.DictReader(io.StringIO(table))} == {"'=cmd()", "2", "3"}


def test_only_a_page_of_a_large_file_is_sent(profile):
    many = [Document(str(n), f"Lantern x{n}y", "\ud800" * (n == 1)) for n in range(30_000)]
    page = Page(many, profile.path)
    first = page.get("documents")
    assert (first["total"], len(first["items"])) == (30_000, PAGE)
    assert page.get("documents?offset=99999")["items"][-1]["index"] == 29_999
    assert [item["id"] for item in page.get("documents?search=X2345Y lantern")["items"]] == ["2345"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "other.example"}, 400),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://localhost:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"X-Kipfast-Token": "wrong é"}, 403),
        ({"X-Kipfast-Token": ""}, 403),
    ],
)
def test_requests_from_elsewhere_are_refused(page, profile, headers, status):
    decision = {"action": "refuse", "text": "ontology"}
    assert page.client.post("/api/decisions", json=decision, headers=headers).status_code == status
    assert page.client.get("/api/documents/0", headers=headers).status_code == status
    assert profile.phrases() == []


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"action": "explode", "text": "cell"},
        {"action": "accept", "text": " "},
        {"action": "accept", "text": "word " * 50},
        {"action": "accept", "text": "cell", "index": -1},
        {"action": "accept", "text": "cell", "index": "0"},
        {"action": "accept", "text": "cell", "key": "a\tb"},
        {"action": "accept", "text": "cell", "key": "\ud800"},
        {"action": "remove", "text": "cell"},
    ],
)
def test_a_bad_decision_changes_nothing(page, profile, body):
    assert page.post("decisions", status=400, **body)["error"]
    assert len(profile.history()) == 1

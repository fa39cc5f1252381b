import gzip
import re
import subprocess
import sys
import tracemalloc

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kipfast import Account
from kipfast.document import Document
from kipfast.errors import ReadError
from kipfast.readers import read, xml_runs
from kipfast.readers.notices import nlm_abstract, plain_title
from kipfast.readers.pubmed import Citation, Deletion, read_changes
from kipfast.readers.values import paragraphs

PROLOG = (
    '<?xml version="1.0" encoding="utf-8"?>\n'
    '<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle//EN" "pubmed.dtd">\n'
)


def article(pmid=1, title="Gout.", abstract="", after="", version=1):
    return (
        f'<PubmedArticle><MedlineCitation><PMID Version="{version}">{pmid}</PMID><Article>'
        "<Journal><JournalIssue><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate>"
        f"</JournalIssue><Title>Joints</Title></Journal><ArticleTitle>{title}</ArticleTitle>"
        f"{abstract and f'<Abstract>{abstract}</Abstract>'}<Language>eng</Language></Article>"
        f"{after}</MedlineCitation></PubmedArticle>\n"
    )


def article_set(*records):
    return f"{PROLOG}<PubmedArticleSet>\n{''.join(records)}</PubmedArticleSet>\n"


def sections(*texts):
    return "".join(f"<AbstractText>{text}</AbstractText>" for text in texts)


@pytest.fixture
def only(documents):
    def read_one(record):
        (document,) = documents("a.xml", article_set(record))
        return document

    return read_one


def test_every_field(only):
    keywords = (
        '<KeywordList Owner="PIP"><Keyword>Population</Keyword></KeywordList>'
        '<KeywordList Owner="NOTNLM"><Keyword>uric\n acid</Keyword><Keyword/>'
        "<Keyword><i>URAT1</i> gene</Keyword></KeywordList>"
    )
    ids = (
        "<PubmedData><ReferenceList><Reference><ArticleIdList>"
        '<ArticleId IdType="doi">10.1/cited</ArticleId></ArticleIdList></Reference></ReferenceList>'
        '<ArticleIdList><ArticleId IdType="doi">10.1/own</ArticleId></ArticleIdList></PubmedData>'
    )
    record = article(7, abstract=sections("It hurts."), after=keywords)
    document = only(record.replace("</PubmedArticle>", f"{ids}</PubmedArticle>"))
    assert document == Document(
        "7",
        "Gout.",
        "It hurts.",
        ("uric acid", "URAT1 gene"),
        1998,
        "Joints",
        "10.1/own",
        "eng",
        "7",
    )
    assert document.text == "Gout.\n\nIt hurts."


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("Growth of <i>E. coli</i> <b>slowed</b>.", "Growth of E. coli slowed."),
        ("CO<sub>2</sub> and Ca<sup>2+</sup>", "CO2 and Ca2+"),
        ("a <mml:math><mml:mi>x</mml:mi> <mml:mo>&lt;</mml:mo></mml:math> b", "a x < b"),
        ("&#x3b2; &amp;lt; <![CDATA[<i>]]>", "β &lt; <i>"),
    ],
)
def test_markup_keeps_its_text_and_spaces(only, markup, text):
    document = only(article(title=markup, abstract=sections(markup)))
    assert (document.title, document.body) == (text, text)


def mixed(inside):
    wrapped = inside.map("<i>{}</i>".format)
    return st.lists(inside | wrapped, max_size=4).map("".join)


WORDS = st.sampled_from([" ", "\n", "a", "b c", "&#32;", "<br/>", "<?page?>"])
MARKED = mixed(mixed(WORDS)) | mixed(WORDS | st.sampled_from(["<!-- -->", "<![CDATA[d]]>"]))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(MARKED, st.integers(0, 2), st.integers(0, 4))
def test_no_space_is_lost_with_the_indentation(documents, text, place, field):
    """A file's own declaration of its type makes the parser keep every space."""
    text = f"x{text}y"
    marked = (
        article(title=text),
        article(abstract=sections("First.", text)),
        article(after=f"<OtherAbstract>{sections(text)}</OtherAbstract>"),
        article(after=f"<KeywordList><Keyword>{text}</Keyword></KeywordList>"),
        "<PubmedBookArticle><BookDocument><PMID>1</PMID>"
        f"<ArticleTitle>{text}</ArticleTitle></BookDocument></PubmedBookArticle>",
    )
    records = [article(2), article(3, "<i>E.</i> <i>coli</i>")]
    records.insert(place, marked[field])
    xml = article_set(*records)
    assert documents("a.xml", xml.removeprefix(PROLOG)) == documents("b.xml", xml)


def test_sections_are_paragraphs_without_labels(only):
    abstract = (
        '<AbstractText Label="AIM"/><AbstractText Label="METHODS">We gave aspirin</AbstractText>'
        "<AbstractText>Pain fell.(ABSTRACT TRUNCATED AT 250 WORDS)</AbstractText>"
        "<CopyrightInformation>© A Press</CopyrightInformation>"
    )
    other = f'<OtherAbstract Language="fre">{sections("La goutte.")}</OtherAbstract>'
    assert only(article(abstract=abstract, after=other)).body == "We gave aspirin\n\nPain fell."


@pytest.mark.parametrize("count", [2, 24, 25, 300])
def test_any_number_of_sections(only, count):
    texts = [f"Part {number}." for number in range(count)]
    assert only(article(abstract=sections(*texts))).body == "\n\n".join(texts)


def test_a_cited_pmid_is_not_the_id(only):
    comments = "<CommentsCorrectionsList><CommentsCorrections><PMID>9</PMID>"
    assert (
        only(article(5, after=f"{comments}</CommentsCorrections></CommentsCorrectionsList>")).id
        == "5"
    )


@pytest.mark.parametrize(
    ("chapter", "title"),
    [("<ArticleTitle>Gout</ArticleTitle>", "Gout"), ("", "Joints"), ("<ArticleTitle/>", "Joints")],
)
def test_books(only, chapter, title):
    book = only(
        "<PubmedBookArticle><BookDocument><PMID>3</PMID><Book><BookTitle>Joints</BookTitle>"
        f"<PubDate><Year>2020</Year></PubDate></Book>{chapter}"
        f"<Abstract>{sections('A.', 'B.')}</Abstract></BookDocument></PubmedBookArticle>"
    )
    assert book == Document("3", title, "A.\n\nB.", year=2020, journal="Joints", pmid="3")


def test_a_document_has_what_there_is(only):
    assert only(article(title="[Gout].")).text == "[Gout]."
    assert only(article(title="", abstract=sections("It hurts."))).text == "It hurts."
    assert only(article(title="")).text == ""


def test_changes_come_in_file_order(saved):
    deleted = '<DeleteCitation><PMID Version="2">4</PMID><PMID>8</PMID></DeleteCitation>'
    path = saved("a.xml.gz", article_set(article(4), article(4, version=2), deleted))
    account = Account()
    changes = list(read_changes(path, account=account))
    assert str(account) == "2 records with a title but no abstract (4, 4)"
    assert [(type(change), change.pmid, change.version) for change in changes] == [
        (Citation, 4, 1),
        (Citation, 4, 2),
        (Deletion, 4, 2),
        (Deletion, 8, 1),
    ]
    assert changes[0].document == Document("4", "Gout.", year=1998, pmid="4")
    assert [document.id for document in read(path)] == ["4", "4"]


def test_changes_come_from_pubmed_xml_alone(saved):
    with pytest.raises(ReadError, match=r"a\.txt: not PubMed XML"):
        list(read_changes(saved("a.txt", "Gout.")))


@pytest.mark.parametrize("run_size", [1, 37, 500])
def test_runs_may_be_cut_anywhere(documents, monkeypatch, run_size):
    monkeypatch.setattr(xml_runs, "_RUN_SIZE", run_size)
    decoy = "<![CDATA[</PubmedArticle>]]><!-- </PubmedArticle> --> é"
    content = article_set(*(article(pmid, decoy) for pmid in range(1, 30)))
    # Batches from E-utilities are often appended to one file.
    found = documents("a.xml", content + content)
    assert [document.id for document in found] == [str(pmid) for pmid in range(1, 30)] * 2
    assert {document.title for document in found} == {"</PubmedArticle> é"}


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("utf-8", "utf-8-sig"), ("utf-8", "utf-16"), ("ISO-8859-1", "latin-1")],
)
def test_encodings(documents, declared, encoding):
    content = article_set(article(title="Sjögren")).replace("utf-8", declared)
    assert documents("a.xml", content, encoding)[0].title == "Sjögren"


@pytest.mark.parametrize("name", ["a.xml", "a.xml.gz"])
def test_a_file_cut_off_anywhere_raises(saved, name):
    path = saved(name, article_set(article(1), article(2)).rstrip())
    whole = path.read_bytes()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(ReadError, match=re.escape(name)):
            list(read(path))


def test_a_wrong_checksum_raises(saved):
    path = saved("a.xml.gz", article_set(article()))
    data = bytearray(path.read_bytes())
    data[-6] ^= 1
    path.write_bytes(data)
    with pytest.raises(ReadError, match="gzip data is cut off or damaged"):
        list(read(path))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<!DOCTYPE html><html><body>502 Bad Gateway</body></html>", "web page"),
        ("<eFetchResult><ERROR>Try later</ERROR></eFetchResult>", "eFetchResult"),
        ("Service unavailable", "not the .xml"),
        (article_set(article(1), "<ERROR>Try later</ERROR>"), "ERROR"),
        (article_set(article(1), article(2, "<i>x"), article(3)), "record 2: the XML is cut off"),
        (article_set(article(1, "a&#31;b")), "control character"),
        (article_set(article("x")), "PMID"),
        (article_set(*[article()] * 300) + "\0" + article_set(article()), "zero bytes"),
        (article_set(article(title="é")).encode("latin-1"), "not valid utf-8"),
    ],
    ids=lambda value: str(value)[-20:].replace("\0", ""),
)
def test_damage_raises(documents, content, message):
    with pytest.raises(ReadError, match=rf"a\.xml.*{message}"):
        documents("a.xml", content)


def test_declared_entities_are_refused(documents, saved):
    outside = saved("outside.txt", "private").as_uri()
    for declaration in (f'<!ENTITY x SYSTEM "{outside}">', '<!ENTITY x "xx">'):
        content = f"<!DOCTYPE PubmedArticleSet [{declaration}]><PubmedArticleSet>"
        with pytest.raises(ReadError, match="&x; is not a standard character"):
            documents("a.xml", f"{content}{article(title='&x;')}</PubmedArticleSet>")


def test_deep_markup_is_read(only):
    assert only(article(title="<i>" * 100_000 + "x" + "</i>" * 100_000)).title == "x"


def test_an_endless_record_is_refused(documents, monkeypatch):
    monkeypatch.setattr(xml_runs, "MAX_RECORD_SIZE", 1 << 20)
    with pytest.raises(ReadError, match="record 2: the record is over the limit of 1 MB"):
        documents("a.xml.gz", article_set(article(), article(title="x" * (2 << 20))))


def test_memory_does_not_grow_with_the_file(saved):
    path = saved("a.xml.gz", article_set(article(abstract=sections("word " * 2000)) * 3000))
    tracemalloc.start()
    count = sum(1 for _ in read(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 3000
    assert peak < 8 << 20


def test_no_other_reader_s_library_is_imported(saved):
    script = (
        "import sys; from kipfast.readers import read; list(read(sys.argv[1])); "
        "print({'pyarrow', 'orjson', 'bibtexparser', 'tarfile', 'pypdfium2'} & set(sys.modules))"
    )
    path = saved("a.xml", article_set(article()))
    assert subprocess.check_output([sys.executable, "-c", script, path]).strip() == b"set()"


@pytest.mark.parametrize(
    ("name", "citations", "deletions"),
    [("pubmed20n0014.xml.gz", 30_000, 0), ("pubmed21n1298.xml.gz", 20_788, 20)],
)
def test_whole_files_equal_what_lxml_finds(shared_data, name, citations, deletions):
    from lxml import etree

    def text(element):
        return "".join(element.itertext()).strip()

    path = shared_data / "medline" / name
    expected = []
    with gzip.open(path) as file:
        for _, record in etree.iterparse(file, tag="PubmedArticle"):
            parts = map(text, record.iterfind("*/Article/Abstract/AbstractText"))
            others = map(text, record.xpath("*/OtherAbstract[@Language='eng'][1]/AbstractText"))
            body = nlm_abstract(paragraphs(parts)) or nlm_abstract(paragraphs(others))
            title = plain_title(text(record.find("*/Article/ArticleTitle")))
            expected.append((record.findtext("*/PMID"), title, body))
            record.clear()
    assert len(expected) == citations
    assert [document[:3] for document in read(path)] == expected
    assert sum(isinstance(change, Deletion) for change in read_changes(path)) == deletions

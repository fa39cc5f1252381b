import pandas
import pytest

import kipfast
from kipfast.dropin.keybert import KeyBERT


@pytest.mark.parametrize("table", [dict, pandas.DataFrame])
def test_names_of_columns_are_not_taken_for_texts(table, tmp_path):
    papers = table({"abstract": ["Gout"]})
    profile = kipfast.Profile(tmp_path / "my.profile")
    for call in (kipfast.Extractor().extract_many, profile.learn, KeyBERT().extract_keywords):
        with pytest.raises(TypeError, match="one of its columns"):
            call(papers)
    assert KeyBERT().extract_keywords(papers["abstract"]) == [("gout", 1)]

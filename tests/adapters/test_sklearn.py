import pickle

import pytest

import kipfast

TEXTS = ["Stem cells and a stem cell. Asthma.", "Asthma and gout.", ""]


@pytest.fixture(scope="module")
def vectorizer(optional):
    optional("sklearn")
    from kipfast.sklearn import KeyphraseVectorizer

    return KeyphraseVectorizer


def test_cells_count_occurrences_of_keys(vectorizer):
    fitted = vectorizer(scoring="paper")
    matrix = fitted.fit_transform(iter(TEXTS))
    assert list(fitted.get_feature_names_out()) == ["asthma", "gout", "stem cell"]
    assert matrix.toarray().tolist() == [[1, 0, 2], [1, 1, 0], [0, 0, 0]]
    assert fitted.transform([b"Gout and malaria."]).toarray().tolist() == [[0, 1, 0]]


@pytest.mark.parametrize(
    ("options", "features"),
    [
        ({"min_df": 2}, ["asthma"]),
        ({"min_words": 2}, ["stem cell"]),
        ({"stop_words": ["stem", "cell"], "blocked": ["gout"]}, ["asthma"]),
        ({"stop_words": "english", "max_df": 1}, ["gout", "stem cell"]),
        ({"glossary": kipfast.Glossary.build(["gout", "stem"]), "top_n": 1}, ["gout", "stem cell"]),
    ],
)
def test_options_take_effect_on_a_refit(vectorizer, options, features):
    fitted = vectorizer(scoring="paper").fit(TEXTS).set_params(**options).fit(TEXTS)
    assert list(fitted.get_feature_names_out()) == features


def test_a_fixed_vocabulary_needs_no_fit(vectorizer):
    matrix = vectorizer(vocabulary=["stem cell"], binary=True).transform(TEXTS)
    assert matrix.toarray().tolist() == [[1], [0], [0]]


def test_mistakes_get_scikit_learns_errors(vectorizer, optional):
    with pytest.raises(optional("sklearn.exceptions").NotFittedError):
        vectorizer().transform(TEXTS)
    with pytest.raises(ValueError, match="string object received"):
        vectorizer().fit("Asthma")
    with pytest.raises(ValueError, match=r"np\.nan"):
        vectorizer().fit(["Asthma", optional("numpy").nan])


def test_a_grid_search_over_a_pipeline(vectorizer, optional):
    steps = vectorizer(blocked=["child"]), optional("sklearn.naive_bayes").MultinomialNB()
    search = optional("sklearn.model_selection").GridSearchCV(
        optional("sklearn.pipeline").make_pipeline(*steps),
        {"keyphrasevectorizer__top_n": [1, 5]},
        cv=2,
        error_score="raise",
    )
    search.fit(["Asthma in a child.", "Gout in a child."] * 2, ["lung", "joint"] * 2)
    assert list(search.predict(["Gout hurts.", "We saw asthma."])) == ["joint", "lung"]


def test_a_pickle_outlives_the_glossary_file(vectorizer, optional, tmp_path):
    path = tmp_path / "own.kip"
    kipfast.Glossary.build(["gout"]).save(path)
    fitted = vectorizer(glossary=path, scoring="paper", top_n=1).fit(TEXTS)
    assert optional("sklearn.base").clone(fitted).get_params() == fitted.get_params()
    expected, data = fitted.transform(TEXTS).toarray().tolist(), pickle.dumps(fitted)
    del fitted  # Windows cannot delete a mapped file
    path.unlink()
    assert pickle.loads(data).transform(TEXTS).toarray().tolist() == expected


def test_a_fit_keeps_the_profile_as_it_was(vectorizer, optional, tmp_path):
    profile = kipfast.Profile(tmp_path / "profile")
    profile.reject("asthma")
    fitted = optional("sklearn.base").clone(vectorizer(scoring="paper", profile=profile)).fit(TEXTS)
    profile.reject("gout")
    matrix = pickle.loads(pickle.dumps(fitted)).transform(TEXTS)
    assert matrix.toarray().tolist() == [[0, 2], [1, 0], [0, 0]]

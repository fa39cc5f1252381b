import pytest

import kipfast


@pytest.fixture(scope="session", params=["paper", "trained"])
def extractor(request):
    return kipfast.Extractor(scoring=request.param)


@pytest.fixture(scope="session")
def abstracts(shared_data):
    path = shared_data / "gold" / "bio-abstracts.dev.jsonl.gz"
    return [document.text for document in kipfast.read(path)]


@pytest.fixture(scope="session")
def abstract():
    return (
        "Acute kidney injury after cardiac surgery in children\n\n"
        "Acute kidney injury (AKI) is a common complication of cardiac surgery. In the present"
        " study we followed 412 patients who underwent cardiopulmonary bypass at two centres."
        " Serum creatinine and urinary neutrophil gelatinase-associated lipocalin (NGAL) were"
        " measured daily. AKI developed in 31% of patients, and NGAL predicted AKI two days before"
        " serum creatinine rose. Patients with AKI needed longer mechanical ventilation and had a"
        " lower quality of life one year later. The results of the present study suggest that"
        " NGAL is an early biomarker, and that fluid overload is a modifiable risk factor."
    )

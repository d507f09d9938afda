import math

import pytest

from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.app.views.pairs.explaining import explain_pair, scientific
from wordweft.app.workflows import pipeline
from wordweft.core.align.settings import AlignSettings
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.work import finish

PAIRS = [("das haus", "the house"), ("das buch", "the book"), ("ein buch", "a book")] * 3


@pytest.mark.parametrize(
    ("log_value", "text"),
    [
        (math.log(0.0123456), "0.0123"),
        (math.log(5123), "5,120"),
        (math.log(9.9999e-8), "1.00 × 10⁻⁷"),
        (math.log(2.5) - 1000 * math.log(10), "2.50 × 10⁻¹⁰⁰⁰"),
    ],
)
def test_probabilities_are_written_at_any_size(log_value, text):
    assert scientific(log_value) == text


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize("model", ["ibm1", "ibm2", "hmm", "ibm3"])
def test_the_changed_factors_account_for_the_whole_loss(model, reverse):
    project = Project.of(Corpus.of(PAIRS))
    project = project.with_run(finish(pipeline.train(project, AlignSettings(model=model))))
    own = explain_pair(project, 0, reverse)
    assert not any(line.change for line in own.lines)
    added = Review().corrected(0, 1, "sure")  # it must displace the model's link for that word
    changed = explain_pair(project.with_review(0, added), 0, reverse)

    def log_product(lines, *changes):
        return sum(math.log(line.factor.value) for line in lines if line.change in changes)

    assert scientific(log_product(own.lines, "")) in own.summary
    loss = log_product(changed.lines, "gone") - log_product(changed.lines, "new")
    assert f"{scientific(loss)} times less probable" in changed.summary
    assert changed.lines[0].change

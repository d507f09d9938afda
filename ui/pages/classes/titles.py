"""How a clustering is named in a list."""

from wordweft.app.project.runs import KeptClustering


def described(number: int, grouping: KeptClustering) -> str:
    held_out = grouping.clustering.perplexity.held_out
    return f"{number}. {grouping.title}" + (f" · perplexity {held_out:.1f}" if held_out else "")

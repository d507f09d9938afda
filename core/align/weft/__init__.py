"""Weft, the default aligner: two HMMs that are trained to agree (Liang, Taskar and Klein 2006).

Forward, source words e (length l, position i) generate target words f (length m, position j).
Each f_j is either unlinked, or jumps from the last linked position to a_j and translates e_aj:

    P(f, a | e) / P(f)  ∝  Π_j  p(a_j | last position, the kinds of word there and at a_j)
                                · fertility(e_aj) · t(f_j | e_aj) / p(f_j)

An unlinked word has its null odds in place of these factors. t backs off to affixes and cognates,
and leaves out the counts of the pair in hand. The first passes use a diagonal in place of jumps.
Start at `training`; docs/aligner.md has the figures.
"""

"""IBM Models 1, 2 and 3 (Brown et al. 1993) and the HMM (Vogel et al. 1996).

In one direction, source words e (length l, position i, 0 for NULL) generate target words f
(length m, position j). The reverse direction is the same code with the sides exchanged.
`training` runs the schedule, `em` one iteration, and each model's module has its E-step.
"""

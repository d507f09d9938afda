from types import SimpleNamespace
W = SimpleNamespace(prior=.85, length=.66, words=.27, gaps=.49, marks=.44, prefix=4, nu=5., spread0=2.0, spread_n=10., ratio_n=3., 
 short_open=-2.5, short=-1.3, long_open=-12., long=-.15, switch=-3., omit_len=0.5, omit_junk=1.0, shape_n=30., gap_n=5., mark_n=10.,
 tension=5., em_tension=5., growth=0., trust=.9, smooth=1.5, cognate=1., rounds=3, em_null=.2, em_smooth=.1, keep=.02, likely=.03, prune=-12.,
 passes=6, wide=2, r0=6, r1=3, guide_gap=.6, guide_open=8., anchor=1., anchor_min=3., lmass=0., loo=1., near=0, hann=3., sharpen=1., inner=0.,vpow=.5,mid=0., ending=0.)

"""Links between tokens: holding, choosing, measuring and scoring them."""

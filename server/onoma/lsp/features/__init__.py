"""The answers to requests and commands."""

QUICK_FIX = "quickfix"
FIX_ALL = "source.fixAll.onoma"
APPLY_FIX = "onoma.applyFix"
FIX_EVERYWHERE = "onoma.fixEverywhere"
DECIDE = "onoma.decide"
TAKE_BACK = "onoma.takeBack"

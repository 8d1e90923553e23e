"""KoBE, the name score and the measures of translationese."""

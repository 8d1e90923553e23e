# The team translates from English, so names are checked against that text.
source: english
language: es

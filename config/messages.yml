# Your own wording for any text that players see. The keys and the usual texts are in
# hungergames/config/languages/en.yml, and for each game in hungergames/games/NAME/languages/en.yml.
#
# Put each text in quotes. &6 and &#ff8800 are colours, &l is bold, and &r resets. A text may use
# the {placeholders} of the text that it replaces. {wins|win|wins} is the first word when that
# number is 1, and otherwise the second. For example:
#
# round:
#   won: "&6{name} &eis the victor!"
#
# Players get English or Spanish, by their client's language. A text here replaces both, unless it
# stands under a language's code. Any code will do, so you can add a language:
#
# es:
#   round:
#     won: "&e¡Gana &6{name}&e!"

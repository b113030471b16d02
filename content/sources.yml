piech-2023:
  author: Chris Piech
  title: Bridge Card Game
  container: Probability for Computer Scientists, Stanford University
  year: 2023
  url: https://chrispiech.github.io/probabilityForComputerScientists/en/examples/bridge_distribution/
zeeberg-2024:
  author: Barry Zeeberg
  title: "conditionalProbNspades: Conditional Probabilities of Distributions Across Hearts Hands"
  container: R package, version 1.0
  year: 2024
  doi: 10.32614/CRAN.package.conditionalProbNspades
  note: Its tables are pictures; a model read their figures. It credits its Table 1 to Greg Stoll's bridge page.
zeeberg-ranks:
  author: Barry Zeeberg
  title: rankPlayedInference
  container: R package vignette
coles-2009:
  author: Peter Coles
  title: On the Cards
  container: In the Dark, 27 January
  year: 2009
  url: https://telescoper.blog/2009/01/27/on-the-cards/
goadrich-2019:
  author: Mark Goadrich
  title: "Hearts: Basic Statistics"
  container: The Shape of Card Games, 18 March
  year: 2019
  url: https://mgoadric.github.io/cardstock/trick-taking/2019/03/18/hearts-statistics.html
  note: Its figures are charts; a model read their values.
bridgehands-points:
  author: BridgeHands
  title: Probability of High Card Point
  url: https://www.bridgehands.com/P/Probability_HCP.htm
bridgehands-splits:
  author: BridgeHands
  title: Probability of Card Distribution
  url: https://www.bridgehands.com/P/Probability_of_Card_Distribution.htm
bridgehands-lengths:
  author: BridgeHands
  title: Probability Number Of Cards
  url: https://server.bridgehands.com/P/Probability_Number_of_Cards.htm
bridgehands-miscellaneous:
  author: BridgeHands
  title: Miscellaneous Probabilities
  url: https://bridgehands.com/P/Probabilities_Miscellaneous.htm
wikipedia-points:
  author: Wikipedia
  title: "Bridge Probabilities: Probability of HCP Distribution"
  note: The copy read is LiquiSearch's mirror.
wikipedia-patterns:
  author: Wikipedia
  title: "Bridge Probabilities: Hand Pattern Probabilities"
  note: The copy read is LiquiSearch's mirror, which breaks off inside the last pattern.
wikipedia-splits:
  author: Wikipedia
  title: "Bridge Probabilities: Probability of Suit Distributions in Two Hidden Hands"
  note: The copy read is LiquiSearch's mirror.
wikipedia-suit-combinations:
  author: Wikipedia
  title: Suit combinations
  note: It reports figures of the Official Encyclopedia of Bridge. The copy read is Primidi's mirror.
wikipedia-heads-up:
  author: Wikipedia
  title: Head-to-head starting hand matchups in Texas hold 'em
  note: The copy read is no-gambling.com's mirror.
butler-patterns:
  author: Bill Butler
  title: "[Suit distribution statistics]"
  container: Durango Bill
  url: http://www.durangobill.com/BrSuitStats.html
  note: Only the patterns with a suit of seven or more cards were read.
butler-points:
  author: Bill Butler
  title: Bridge Probabilities and Statistics - Point Count
  container: Durango Bill
  url: http://www.durangobill.com/BrPtCntStats.html
tribune-2014:
  author: Tribune Content Agency
  short: Tribune Content Agency
  title: "Bridge: March 18, 2014"
  container: The Mercury News
  year: 2014
  url: http://www.mercurynews.com/2014/03/06/bridge-march-18-2014/
suitc:
  author: Gerrit A. van der Velde
  short: van der Velde
  title: SuitC
  container: Documentation and expected test values
  url: https://github.com/ThorvaldAagaard/SuitC
wiederhake:
  author: Ben Wiederhake
  title: science-bridge
  container: README
  url: https://github.com/BenWiederhake/science-bridge
taparia:
  author: Neal Taparia
  title: Decoding Hearts - A Statistical Dive into the Popular Card Game
  url: https://hearts.co/statistics-about-hearts
brainwagon-2009:
  author: brainwagon
  title: "[A little statistics puzzle]"
  year: 2009
  url: https://brainwagon.org/2009/08/27/a-little-statistics-puzzle
adaskin:
  author: David R. Adaskin
  title: Poker Odds for Arbitrary Decks
  url: http://www.adaskin.com/Play/Poker/poker.html
ompeval:
  author: zekyll
  title: OMPEval
  container: Expected test values
  url: https://github.com/zekyll/OMPEval/blob/1b234133591df03ea5c026a6031d6ecf620205bf/test.cpp
pokerstars:
  author: PokerStars Blog
  short: PokerStars Blog
  title: "[Outs chart]"
  url: http://www.pokerstarsblog.com/oddschart.html

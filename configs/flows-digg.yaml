# yaml-language-server: $schema=schema.json
# configs/studies/ repeats this at other times, and on rewired networks.
# It has been rehearsed on generated files of the full size, but not run on the real data.
experiment: flows
reproduces: flows-digg
title: "Flows: Digg"
description: Figs. 1 and 2 of Ghosh & Lerman (2015), on the mutual friendships and the votes of Digg in 2009.
networks: [digg]
seeds: 1..5
flows:
  runs: 100 # as in the paper
  iterations: 100 # as in the paper
  rewire: 0
figures:
  show: [fig-1a, fig-1b, fig-2a, fig-2b]

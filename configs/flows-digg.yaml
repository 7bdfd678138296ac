# yaml-language-server: $schema=schema.json
# This has been run on a sample and on generated files, but not on the full data.
experiment: [flows, leaders]
reproduces: flows-digg
title: "Flows: Digg"
description: Figs. 1 and 2 of Ghosh & Lerman, on the mutual friendships and the votes of Digg in 2009.
networks: [digg]
seeds: 1..5
flows:
  iterations: [100, 10, 30, 300, 1000] # the paper's 100 first
  runs: 100 # as in the paper
  rewire: 5
  direction: [either, both]

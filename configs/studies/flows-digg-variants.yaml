# yaml-language-server: $schema=../schema.json
experiment: [flows, leaders]
reproduces: flows-digg
title: "Flows: Digg, at other times and rewired"
description: The claims of Ghosh & Lerman (2015) on Digg, under the choices that they leave open and on rewired networks, and where its leaders sit in the cores.
networks: [digg]
seeds: 1..5
flows:
  runs: 100 # as in the paper
  iterations: [100, 10, 30, 300, 1000] # the paper's 100 first
  direction: [either, both]
  rewire: 5

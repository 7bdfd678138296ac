# yaml-language-server: $schema=schema.json
experiment: [flows, leaders]
reproduces: flows-facebook
title: "Flows: Facebook"
description: Figs. 3 and 4 of Ghosh & Lerman, on the friendships at American University, and where its leaders sit in the cores.
networks:
  - dataset: american75
    cohesiveness: [major, dorm, year, status]
seeds: 1..5
flows:
  iterations: [100, 10, 30, 300, 1000] # the paper's 100 first
  runs: 100 # as in the paper
  rewire: 5
  direction: [either, both]

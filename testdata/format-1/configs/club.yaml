# Every kind of key of format 1.
experiment: [leaders, flows, variance]
name: club
title: The karate club
description: A config as the first release read it.
networks:
  - name: club
    label: Club
    source: ../club-edges.csv
    from: 1
    to: 2
    weight: none
    merge: max
    giant: true
    expect: {nodes: 34, edges: 78}
    attributes: [../club-nodes.csv]
    communities: [Faction]
    partitions: [{name: earlier, source: ../detect.csv}]
    cohesiveness: [Faction]
  - football
methods: [leiden, {name: infomap, trials: 2}]
seeds: 1..2
weighted: false
leaders: {null_model: [exact, simulation], samples: 100, min_size: 5, drop_isolated: false, rewire: 2}
flows: {iterations: [100, 10], direction: [either, both], runs: 16, shares: [0.25, 0.5, 0.9], eigenvalues: 20}
variance: {graphs: 20, curves: [{nodes: 10, mean_degree: [1, 2]}]}

# yaml-language-server: $schema=../schema.json
experiment: leaders
reproduces: leaders-detected
title: "Leaders: seeds and rewired networks"
description: Fig. 5 of Fu, Zhang & Wu (2017) with its spread over seeds, beside what each method finds once the network is rewired at random with every degree kept.
networks: [usair97, ca-hepth, pgp, power]
methods: [bgll, rb, cpm, scluster, uvcluster, oslom, svi, infomap, copra]
weighted: false
seeds: 1..5
leaders:
  null_model: [mean-degree, exact]
  rewire: 2

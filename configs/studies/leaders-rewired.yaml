# yaml-language-server: $schema=../schema.json
experiment: leaders
reproduces: leaders-detected
title: "Leaders: seeds and rewired networks"
description: Fig. 5 of Fu, Zhang & Wu (2017) with its spread over seeds, beside what each method finds once the network is rewired at random with every degree kept.
networks: [usair97, ca-hepth, pgp, power]
methods:
  - bgll
  - rb
  - cpm
  - scluster
  - uvcluster
  - oslom
  - {name: svi, weak_memberships: true, label: SVI} # as its authors' program reads the model
  - infomap
  - {name: infomap, multilevel: true} # its authors' default; the paper does not say which it used
  - copra
weighted: false
seeds: 1..5
leaders:
  degree: all # the paper ignores direction
  null_model: [mean-degree, exact]

# yaml-language-server: $schema=../schema.json
experiment: leaders
reproduces: leaders-detected
title: "Leaders: seeds and rewired networks"
description: Figs. 4 and 5 of Fu, Zhang & Wu (2017) over five seeds, with the exact null model and both kinds of Infomap. The claims are tested again on networks that are rewired at random with every degree kept.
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
  - copra
  - {name: infomap, multilevel: true} # its authors' default; the paper does not say which it used
weighted: false
seeds: 1..5
leaders:
  degree: all # the paper ignores direction
  null_model: [mean-degree, exact]
  retest: 2

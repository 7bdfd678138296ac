# yaml-language-server: $schema=../schema.json
experiment: leaders
reproduces: leaders-airports
title: "Leaders: three airport networks"
description: Fu, Zhang & Wu (2017) do not say which network of US airports they used, so their claim is tested on all three candidates.
networks: [usair97, usairport500, usairport2010]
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

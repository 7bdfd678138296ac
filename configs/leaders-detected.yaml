# yaml-language-server: $schema=schema.json
# configs/studies/ repeats this with more seeds, and on other networks of airports.
experiment: leaders
reproduces: leaders-detected
title: "Leaders: nine detection methods"
description: Table 2 and Figs. 4 and 5 of Fu, Zhang & Wu (2017), with the paper's ⟨k⟩ as the null model and again with the exact one.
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
leaders:
  degree: all # the paper ignores direction
  null_model: [mean-degree, exact]

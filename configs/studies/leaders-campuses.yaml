# yaml-language-server: $schema=../schema.json
experiment: leaders
title: Leaders on twelve campuses
description: Are dorms more often led than years or detected communities, and who are the leaders? The networks are friendships on Facebook in September 2005.
defaults:
  optional: true
  communities: [dorm, year]
networks:
  - {dataset: american75, label: American75}
  - label: Amherst41
    source: https://raw.githubusercontent.com/sisaman/pyg-datasets/9a92bf1e84f73b7b24dd745eb14f13e4d1979769/datasets/facebook100/Amherst41.mat
    sha256: 3108e4b2edb01be05c5a61147583a40e61012820fff7eebe621dd26018caaf00
  - label: Bowdoin47
    source: https://raw.githubusercontent.com/sisaman/pyg-datasets/9a92bf1e84f73b7b24dd745eb14f13e4d1979769/datasets/facebook100/Bowdoin47.mat
    sha256: 6b63fc44365719b51bee41a9907728b79986ab035df14c68ddc79e8d7e94c4cd
  - label: Caltech36
    source: https://raw.githubusercontent.com/sisaman/pyg-datasets/9a92bf1e84f73b7b24dd745eb14f13e4d1979769/datasets/facebook100/Caltech36.mat
    sha256: 597d8307f9aaaaf50343e12a22893c203c52b92e1dd5b3fb35e13f19871d6ffa
  - label: Hamilton46
    source: https://raw.githubusercontent.com/sisaman/pyg-datasets/9a92bf1e84f73b7b24dd745eb14f13e4d1979769/datasets/facebook100/Hamilton46.mat
    sha256: 0ecf04e8f149fd98bcca55d4e13c22cdc24085a488a83730a9555f05355788b4
  - label: Haverford76
    source: https://raw.githubusercontent.com/sisaman/pyg-datasets/9a92bf1e84f73b7b24dd745eb14f13e4d1979769/datasets/facebook100/Haverford76.mat
    sha256: 2a00dccab9651531e7f3e0928eb5197450d36dbf9549782fe7d79998cd5f5bbb
  - label: Mich67
    source: https://raw.githubusercontent.com/sisaman/pyg-datasets/9a92bf1e84f73b7b24dd745eb14f13e4d1979769/datasets/facebook100/Mich67.mat
    sha256: 50ab378024d27c9f064da23e57f2049e9e673ea031241cabe460cf417fe729fd
  - label: Oberlin44
    source: https://raw.githubusercontent.com/sisaman/pyg-datasets/9a92bf1e84f73b7b24dd745eb14f13e4d1979769/datasets/facebook100/Oberlin44.mat
    sha256: 52aefa253d9181bafee414de6f1b115f0b13d0621c4977786976b1a6904d2642
  - label: Simmons81
    source: https://raw.githubusercontent.com/sisaman/pyg-datasets/9a92bf1e84f73b7b24dd745eb14f13e4d1979769/datasets/facebook100/Simmons81.mat
    sha256: c4abbe3ab631c83d9775893d207984e9e9ae989364965560637ffdd7ca7fd677
  - label: Smith60
    source: https://raw.githubusercontent.com/sisaman/pyg-datasets/9a92bf1e84f73b7b24dd745eb14f13e4d1979769/datasets/facebook100/Smith60.mat
    sha256: 4b227502d331f0ba3b7efe15b43465704d6dd90bc2b6d25cf6a2ea8f18fe34b2
  - label: Swarthmore42
    source: https://raw.githubusercontent.com/sisaman/pyg-datasets/9a92bf1e84f73b7b24dd745eb14f13e4d1979769/datasets/facebook100/Swarthmore42.mat
    sha256: 302e2c50822e527a63b8ccb9427911f582f272291b1d5a5c3a1d235d047e9870
  - label: USFCA72
    source: https://raw.githubusercontent.com/sisaman/pyg-datasets/9a92bf1e84f73b7b24dd745eb14f13e4d1979769/datasets/facebook100/USFCA72.mat
    sha256: 01c0fb559abfd36078501082369a8db6eec5abd2bcf7f25068e36f0e89b64c5d
methods: [leiden, infomap]
seeds: 1..3
leaders:
  traits: [status, gender, year]

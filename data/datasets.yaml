# The data sets that a config can ask for by name. Each takes the keys of a
# network in a config (docs/config.md). docs/downloads.md says which URLs were
# checked against their repositories, and which are untried.
networks:
  - name: karate
    label: Karate
    source: bundled:karate.gml.gz
    communities: group
    citation: Zachary, J. Anthropol. Res. 33:452 (1977)

  - name: football
    label: Football
    source: bundled:football.gml.gz
    communities: group
    citation: Girvan & Newman, PNAS 99:7821 (2002)

  - name: polblogs
    label: Polblogs
    source: bundled:polblogs.gml.gz
    giant: true
    communities: group
    citation: Adamic & Glance, WWW 2005 Workshop on the Weblogging Ecosystem

  - name: polbooks
    label: Polbooks
    source: bundled:polbooks.gml.gz
    communities: group
    citation: V. Krebs, unpublished; labels by M. Newman

  - name: word
    label: Word
    source: bundled:adjnoun.gml.gz
    communities: group
    citation: Newman, Phys. Rev. E 74:036104 (2006)

  - name: power
    label: Power grid
    source: bundled:power.gml.gz
    citation: Watts & Strogatz, Nature 393:440 (1998)

  - name: dolphins
    label: Dolphins
    optional: true
    source:
      - url: https://raw.githubusercontent.com/rkdarst/pcd/54dda49ce8a248446b236a42b9d313ce410cf58b/data/dolphins.gml
        sha256: 58ce901a69d090fbbc205f49878576ff138fc64036bad0a259cb1c2ddeb36325
      - https://websites.umich.edu/~mejn/netdata/dolphins.zip
    member: dolphins.gml
    expect: {nodes: 62, edges: 159}
    communities:
      - name: group
        source: https://raw.githubusercontent.com/altsoph/community_loglike/ea8800217097575558f8bfb97f7737d12cad2339/datasets/dolphins/dolphins.clusters
        sha256: 3fed6acd54117b3eb1c0c4b83ebc013e6b7416b3bfd9510309fb86c9229ab513
    citation: Lusseau et al., Behav. Ecol. Sociobiol. 54:396 (2003)

  - &school
    name: school6
    label: School6
    optional: true
    source:
      url: https://raw.githubusercontent.com/alexpghayes/latentnetmediate/1c9713f117c84a12490f92f64cfe679cd99f3e43/data-raw/addhealth/edgelist1.dat
      name: comm1.dat
      sha256: 4345c8f332fe401ec870e3499c253de2def4c15efa1aa5b3991e592486cd73e7
    giant: true # leaves out the two students without an edge
    attributes: bundled:school-labels.csv
    communities: school6
    citation: Add Health community 1; Moody, Social Networks 23:261 (2001). The communities are model-labelled

  - <<: *school
    name: school7
    label: School7
    communities: school7

  - name: usair97
    label: US airports
    optional: true
    source: https://raw.githubusercontent.com/bavla/corrected/be3f774cd9b1454c04a3a535d0ecfdef0f467283/data/USAir97.net
    sha256: afaed0b848829d2ad282e8a1b19c2df139a25314edd3f2bfcd2e255cfc20dfb0
    citation: USAir97; Batagelj & Mrvar, Pajek datasets (2006)

  - name: usairport500
    label: US airports (500)
    optional: true
    source: https://raw.githubusercontent.com/ShriPunta/MaximumFlowEdmondKarp/dc6d6871138d134d5ffe3c35e22796b80f74b495/datasets/USAirport_500.txt
    sha256: 5829a226466d14ebf02911ac9f8bd9bb6b0c33e776c866bf19e7d3b1ab4c5703
    citation: Colizza, Pastor-Satorras & Vespignani, Nature Physics 3:276 (2007)

  - name: usairport2010
    label: US airports (2010)
    optional: true
    source: http://opsahl.co.uk/tnet/datasets/USairport_2010.txt
    sha256: dba90f87bd64aa22c3ed57c66afb885fabd54b6dd404c0f2671fd20f20fb9593
    citation: T. Opsahl, US airport network of 2010

  - name: ca-hepth
    label: Ca-HepTh
    optional: true
    source:
      - url: https://raw.githubusercontent.com/sammyjmoseley/CS6820Project/5d3614724f78b0d7208e73d9abc37acd72f312d8/data/ca-HepTh.txt.gz
        sha256: 7235c7e11887f8a32dfd03a3aa0c77efdf89d41591a959c7d6e4ca11b1299bb5
      - https://snap.stanford.edu/data/ca-HepTh.txt.gz
    expect: {nodes: 9877, edges: 25973}
    citation: Leskovec, Kleinberg & Faloutsos, ACM TKDD 1(1) (2007)

  - name: pgp
    label: PGP
    optional: true
    source: https://raw.githubusercontent.com/networkit/networkit/17427915b5b8d39fdd602e5247cd96bb8138d79c/input/PGPgiantcompo.graph
    sha256: ee6a0508db1686d237b6646bf12b8e33232fbf17699cf26ebc45f7898090903b
    citation: Boguñá et al., Phys. Rev. E 70:056122 (2004)

  - name: american75
    label: American University
    optional: true
    source:
      - url: https://raw.githubusercontent.com/sisaman/pyg-datasets/9a92bf1e84f73b7b24dd745eb14f13e4d1979769/datasets/facebook100/American75.mat
        sha256: 3536214d56ce3680d16c959bc7648c233d72f2b6094c53724c69e413c1147612
      - https://archive.org/download/oxford-2005-facebook-matrix/facebook100.zip
    member: facebook100/American75.mat
    expect: {nodes: 6386, edges: 217662}
    citation: Facebook100; Traud, Mucha & Porter, Social Structure of Facebook Networks (2012)

  # For research only. The password is the one that the data's author publishes.
  # An edge needs a row each way: the file's own "mutual" flag gives far too many.
  - name: digg
    label: Digg
    optional: true
    source:
      - url: http://web.archive.org/web/20130826053527id_/http://www.isi.edu/~lerman/downloads/digg_friends.zip
        sha256: 4d5d3189c66d0606dc09aa919444cfc2377613a8011766af6f0ea9f3359c3bba
      - name: digg_friends.csv
        sha256: 87688cfdb4904e120e32d5c68c45ee09acd5fbbdea1c1ff415ac6d3cedd085f2
      - https://raw.githubusercontent.com/peterhuson/information-diffusion/46e70310ce9eaf1f74c4353047b34fca5f2d470b/digg2009/digg_friends.csv
    password: digg2009_user
    from: 3
    to: 4
    weight: none
    mutual: true
    expect: {rows: 1731658}
    votes:
      source:
        - url: http://web.archive.org/web/20130826053517id_/http://www.isi.edu/~lerman/downloads/digg_votes.zip
          sha256: 55bba035e08d31f14022aeef1f57b24322d2c0bea1fb241e3c99b0af59aafda1
        - name: digg_votes1.csv
          sha256: 9e8a096c081c42ac199767fe5f436313f5dcce3198cbbeb4b735567276074bd0
        - https://raw.githubusercontent.com/peterhuson/information-diffusion/46e70310ce9eaf1f74c4353047b34fca5f2d470b/digg2009/digg_votes.csv
      password: digg2009_user
      from: 2
      to: 3
      rows: 3018197
    citation: Digg 2009; Hogg & Lerman, EPJ Data Science 1:5 (2012)

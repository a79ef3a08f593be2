<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-maquette-scene">
    <comment>Maquette scene</comment>
    <icon name="maquette"/>
    <glob pattern="*.mq.json"/>
    <glob pattern="*.mq.xml"/>
    <glob pattern="*.mqb"/>
  </mime-type>
  <mime-type type="application/x-maquette-project">
    <comment>Maquette project</comment>
    <sub-class-of type="text/plain"/>
    <icon name="maquette"/>
    <glob pattern="maquette.toml"/>
  </mime-type>
</mime-info>

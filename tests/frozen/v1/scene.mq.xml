<?xml version="1.0" encoding="UTF-8"?>
<maquette-scene version="1">
  <types>
    <type id="core.group" version="1">
      <text name="name" value=""/>
      <vec3 name="position" value="0.0 0.0 0.0"/>
    </type>
    <type id="dungeon.door" version="3">
      <ref name="key" value=""/>
      <number name="travel_time" value="1.0"/>
      <facts><map name="not_yet_known"><int name="travel_time" value="7"/></map><list name="weak"><text value="key"/></list></facts>
    </type>
  </types>
  <objects>
    <object id="3f9a0c1d2e4b5a69-1" type="core.group" order="a0">
      <text name="name" value="Cellar"/>
      <vec3 name="position" value="2.0 0.37 -0.5"/>
    </object>
    <object id="3f9a0c1d2e4b5a69-2" type="dungeon.door" version="3" parent="3f9a0c1d2e4b5a69-1" order="a0">
      <text name="name" value="Door"/>
      <int name="health" value="100"/>
      <ref name="key" value="3f9a0c1d2e4b5a69-1a"/>
      <ref name="lever" value="3f9a0c1d2e4b5a69-1/3f9a0c1d2e4b5a69-7/3f9a0c1d2e4b5a69-8"/>
      <bool name="locked" value="true"/>
      <asset name="mesh" value="kit/door.glb#mesh/3"/>
      <bool name="open" value="false"/>
      <ref name="owner" value=""/>
      <quat name="rotation" value="0.0 0.6 0.0 0.8"/>
      <vec2 name="size" value="1.5 1.5"/>
      <colour name="tint" value="1.0 0.5 0.25 1.0"/>
      <text name="travel_time" value="a text where a number is declared"/>
    </object>
    <object id="3f9a0c1d2e4b5a69-3" type="undeclared" parent="3f9a0c1d2e4b5a69-1" order="a0V">
      <text name="@id" value="007"/>
      <list name="empty"><list></list><map></map><blob element_size="1">
      </blob><asset value=""/></list>
      <list name="ints"><int value="-9223372036854775808"/><int value="-1"/><int value="251"/><int value="70000"/><int value="9223372036854775807"/></list>
      <list name="numbers"><number value="5e-324"/><number value="-1.8369701e-16"/><number value="-0.0"/><number value="0.0"/><number value="1.0"/><number value="1e+21"/><number value="1.7976931348623157e+308"/></list>
      <text name="scripts ☃" value="Tür дверь 扉 باب 🚪"/>
      <map name="tags"><map name=""><int name="list" value="1"/></map><text name="ref" value="007"/></map>
      <list name="texts"><text value=""/><text value=" padded "/><text value="\u{0}\u{1F}&#9;&#13;&#10;&#133;\u{FFFE}\u{FFFF}"/><text value="&lt;&amp;&quot;'&gt;\u{5C}u{41}\"/></list>
    </object>
    <object id="3f9a0c1d2e4b5a69-1a" type="undeclared" parent="3f9a0c1d2e4b5a69-1" order="">
      <blob name="tiles" element_size="2">
        <chunk at="-1,0,0" value="AQD//g=="/>

        <chunk at="0,300,-2147483648" value=""/>

      </blob>
    </object>
    <object id="ffffffffffffffff-ffffffffffffffff" type="core.group" order="a0">
    </object>
  </objects>
</maquette-scene>

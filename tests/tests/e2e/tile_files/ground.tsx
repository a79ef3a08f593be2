<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="16" tileheight="16" tilecount="8" columns="4" backgroundcolor="#010203">
 <tileoffset x="1" y="-2"/>
 <transformations hflip="1" vflip="0" rotate="1" preferuntransformed="0"/>
 <properties>
  <property name="artist" value="us"/>
 </properties>
 <image source="sheet.png" width="64" height="32"/>
 <tile id="1" type="wall" probability="0.25">
  <properties>
   <property name="sound" type="file" value="chest.tx"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" name="Top" type="ledge" x="0" y="0" width="16" height="4">
    <properties>
     <property name="slippery" type="bool" value="true"/>
    </properties>
   </object>
   <object id="2" x="0" y="16">
    <polygon points="0,0 16,0 16,-12"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2">
  <animation>
   <frame tileid="2" duration="100"/>
   <frame tileid="6" duration="250"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="Paths" type="edge" tile="5">
   <wangcolor name="Road" color="#aa5500" tile="4" probability="0.5">
    <properties>
     <property name="speed" type="float" value="2"/>
    </properties>
   </wangcolor>
   <wangcolor name="River" color="#0055aa" tile="-1" probability="1"/>
   <wangtile tileid="4" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="5" wangid="1,0,2,0,1,0,2,0"/>
  </wangset>
 </wangsets>
</tileset>

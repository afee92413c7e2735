<?xml version="1.0" encoding="utf-8"?>
<!-- The styles of new objects: black, so that a coloured result stands out. -->
<geogebra format="5.0">
  <defaults>
    <element type="point" label="" default="10"><objColor r="0" g="0" b="0" alpha="0"/><pointSize val="4"/></element>
    <element type="point" label="" default="11"><objColor r="0" g="0" b="0" alpha="0"/><pointSize val="4"/></element>
    <element type="point" label="" default="12"><objColor r="0" g="0" b="0" alpha="0"/><pointSize val="4"/></element>
    <element type="point" label="" default="13"><objColor r="0" g="0" b="0" alpha="0"/><pointSize val="4"/></element>
    <element type="line" label="" default="20"><objColor r="0" g="0" b="0" alpha="0"/><lineStyle thickness="4" type="0" opacity="255"/></element>
    <element type="segment" label="" default="21"><objColor r="0" g="0" b="0" alpha="0"/><lineStyle thickness="4" type="0" opacity="255"/></element>
    <element type="ray" label="" default="25"><objColor r="0" g="0" b="0" alpha="0"/><lineStyle thickness="4" type="0" opacity="255"/></element>
    <element type="vector" label="" default="30"><objColor r="0" g="0" b="0" alpha="0"/><lineStyle thickness="4" type="0" opacity="255"/></element>
    <element type="conic" label="" default="40"><objColor r="0" g="0" b="0" alpha="0"/><lineStyle thickness="4" type="0" opacity="255"/></element>
    <element type="function" label="" default="60"><objColor r="0" g="0" b="0" alpha="0"/><autocolor val="false"/><lineStyle thickness="4" type="0" opacity="255"/></element>
    <element type="conicpart" label="" default="41"><objColor r="0" g="0" b="0" alpha="0.06"/><lineStyle thickness="4" type="0" opacity="255"/></element>
    <element type="polygon" label="" default="70"><objColor r="0" g="0" b="0" alpha="0.03"/><lineStyle thickness="4" type="0" opacity="255"/></element>
    <element type="angle" label="" default="52"><objColor r="0" g="0" b="0" alpha="0.08"/><angleStyle val="1"/><arcSize val="36"/><lineStyle thickness="3" type="0" opacity="255"/></element>
  </defaults>
</geogebra>

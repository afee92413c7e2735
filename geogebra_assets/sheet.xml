<?xml version="1.0" encoding="utf-8"?>
<geogebra format="5.0" app="classic">
  <gui>
    <window width="1280" height="720"/>
    <perspectives>
      <perspective id="tmp">
        <panes><pane location="" divider="0.2" orientation="1"/></panes>
        <views>
          <view id="1" visible="true" inframe="false" stylebar="false" location="1" size="1014" window="100,100,600,400"/>
          <view id="2" visible="true" inframe="false" stylebar="false" location="3" size="256" window="100,100,250,400"/>
          <view id="4097" visible="false" inframe="false" stylebar="false" location="1" size="540" window="100,100,540,400"/>
        </views>
        <toolbar show="true" position="1" help="false"
                 items="0 73 62 | 1 501 67 , 5 19 , 72 75 76 | 2 15 45 , 18 65 , 7 37 | 4 3 8 9 , 13 44 , 58 , 47 | 16 51 64 , 70 | 10 34 53 11 , 24 20 22 , 21 23 | 55 56 57 , 12 | 36 46 , 38 49 50 , 71 14 68 | 30 29 54 32 31 33 | 25 17 26 60 52 61 | 40 41 42 , 27 28 35 , 6"/>
        <input show="true" cmd="true" top="false"/>
      </perspective>
    </perspectives>
    <labelingStyle val="3"/>
    <font size="20"/>
  </gui>
  <euclidianView>
    <size width="1014" height="624"/>
    <coordSystem xZero="$x_zero" yZero="$y_zero" scale="$scale" yscale="$scale"/>
    <evSettings axes="$axes" grid="$axes" gridType="0" pointCapturing="0" rightAngleStyle="1"/>
    <axesColor r="90" g="90" b="90"/>
    <gridColor r="225" g="225" b="225"/>
    <axis id="0" show="$axes" label="" unitLabel="" tickStyle="1" showNumbers="true" selectionAllowed="$clickable"/>
    <axis id="1" show="$axes" label="" unitLabel="" tickStyle="1" showNumbers="true" selectionAllowed="$clickable"/>
  </euclidianView>
  <algebraView><mode val="3"/><auxiliary show="true"/></algebraView>
  <kernel>
    <continuous val="false"/>
    <usePathAndRegionParameters val="true"/>
    <decimals val="2"/>
    <angleUnit val="degree"/>
    <algebraStyle val="0"/>
  </kernel>
  <construction/>
</geogebra>

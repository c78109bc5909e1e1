<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>$app_id</id>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <name>Woundbox</name>
  <summary>Character sheets that keep track of wounds</summary>
  <description>
    <p>
      Click a wound box or type the dice you just rolled, and see what it means and why. Woundbox
      plays the Iapheia and Mettle rules, and keeps a whole table of characters on one clock.
    </p>
  </description>
  $homepage
  <launchable type="desktop-id">$app_id.desktop</launchable>
  <provides>
    <binary>woundbox</binary>
    <mediatype>application/x-woundbox-sheet</mediatype>
    <mediatype>application/x-woundbox-table</mediatype>
    <mediatype>application/x-woundbox-rules</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="$version" date="$date"/>
  </releases>
</component>

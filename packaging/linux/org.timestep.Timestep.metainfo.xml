<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.timestep.Timestep</id>
  <name>Timestep</name>
  <summary>See how game physics works, and where it goes wrong</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Timestep is a simulator for teaching game physics. Move a slider, compare integrators side by side, and
      watch position, velocity and energy graphed live, in lessons from SUVAT to cloth and rigid bodies.
    </p>
  </description>
  <launchable type="desktop-id">org.timestep.Timestep.desktop</launchable>
  <provides>
    <binary>timestep</binary>
    <mediatype>application/x-timestep</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>

<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.lectern.desktop</id>
  <name>Lectern</name>
  <summary>Work with OpenAI's Codex agent</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <developer_name>The Lectern project</developer_name>
  <description>
    <p>
      Lectern is a desktop client for OpenAI's Codex agent. Every file reference opens the right
      line, every change that an agent makes is listed and can be undone, and several agents can
      run side by side, on this machine or on another over SSH.
    </p>
    <p>Codex itself is installed separately.</p>
  </description>
  <launchable type="desktop-id">lectern.desktop</launchable>
  <provides>
    <binary>lectern</binary>
    <binary>lectern-host</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>

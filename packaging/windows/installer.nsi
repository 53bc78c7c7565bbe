; Installs for one user, and so needs no administrator. scripts/windows defines FILES, ICON, OUTPUT and VERSION.
Target amd64-unicode
Name "Timestep"
OutFile "${OUTPUT}"
Icon "${ICON}"
UninstallIcon "${ICON}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
SetCompressorDictSize 64 ; so that the second program, which is nearly the first, takes little room
InstallDir "$LOCALAPPDATA\Programs\Timestep"

!define CLASSES "Software\Classes"
!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\Timestep"
!define TELL_EXPLORER "System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'"

Page directory
Page instfiles
UninstPage uninstConfirm
UninstPage instfiles

Section
    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Timestep.lnk" "$INSTDIR\timestep.exe"

    WriteRegStr HKCU "${CLASSES}\.timestep" "" "Timestep.Experiment"
    WriteRegStr HKCU "${CLASSES}\Timestep.Experiment" "" "Timestep experiment"
    WriteRegStr HKCU "${CLASSES}\Timestep.Experiment\DefaultIcon" "" "$INSTDIR\timestep.exe,0"
    WriteRegStr HKCU "${CLASSES}\Timestep.Experiment\shell\open\command" "" '"$INSTDIR\timestep.exe" "%1"'

    WriteRegStr HKCU "${LISTED}" "DisplayName" "Timestep"
    WriteRegStr HKCU "${LISTED}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${LISTED}" "DisplayIcon" "$INSTDIR\timestep.exe"
    WriteRegStr HKCU "${LISTED}" "UninstallString" '"$INSTDIR\uninstall.exe"'
    ${TELL_EXPLORER}
SectionEnd

; It removes only what was installed, since the user may have saved work in the same folder.
Section "Uninstall"
    Delete "$INSTDIR\timestep.exe"
    Delete "$INSTDIR\timestep-cli.exe"
    Delete "$INSTDIR\licences.txt"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Timestep.lnk"
    DeleteRegKey HKCU "${CLASSES}\.timestep"
    DeleteRegKey HKCU "${CLASSES}\Timestep.Experiment"
    DeleteRegKey HKCU "${LISTED}"
    ${TELL_EXPLORER}
SectionEnd

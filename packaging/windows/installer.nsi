; For this user only, so it needs no administrator. Given: VERSION, PROGRAM, ICON, OUTPUT, SIZE.
!ifdef WIN64_STUBS
    Target amd64-unicode
!else
    Unicode true
!endif
!include MUI2.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Woundbox"
!define CLASSES "Software\Classes"

Name "Woundbox"
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
; Sheets and settings are in $LOCALAPPDATA\Woundbox, which nothing here touches.
InstallDir "$LOCALAPPDATA\Programs\Woundbox"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Woundbox"
VIAddVersionKey FileDescription "Woundbox installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Woundbox contributors"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Woundbox.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Only what the installer made: a user may have saved a sheet beside the program.
!macro RemoveProgram
    again:
        Delete "$INSTDIR\Woundbox.exe"
        IfFileExists "$INSTDIR\Woundbox.exe" 0 closed
        MessageBox MB_RETRYCANCEL "Woundbox is running. Close it, then choose Retry." /SD IDCANCEL IDRETRY again
        SetErrorLevel 2
        Abort
    closed:
    Delete "$INSTDIR\woundbox-cli.exe"
    IfFileExists "$INSTDIR\_internal\woundbox\*.*" 0 +2
        RMDir /r "$INSTDIR\_internal"
!macroend

!macro Associate EXTENSION KIND TITLE
    WriteRegStr HKCU "${CLASSES}\${EXTENSION}" "" "${KIND}"
    WriteRegStr HKCU "${CLASSES}\${KIND}" "" "${TITLE}"
    WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" "$INSTDIR\Woundbox.exe,0"
    WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"$INSTDIR\Woundbox.exe" "%1"'
!macroend

!macro Dissociate EXTENSION KIND
    DeleteRegKey HKCU "${CLASSES}\${EXTENSION}"
    DeleteRegKey HKCU "${CLASSES}\${KIND}"
!macroend

InstallDirRegKey HKCU "${ENTRY}" InstallLocation

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${PROGRAM}"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Woundbox.lnk" "$INSTDIR\Woundbox.exe"
    !insertmacro Associate .wbsheet Woundbox.Sheet "Woundbox character sheet"
    !insertmacro Associate .wbtable Woundbox.Table "Woundbox table"
    !insertmacro Associate .wbrules Woundbox.Rules "Woundbox rules"
    WriteRegStr HKCU "${ENTRY}" DisplayName "Woundbox"
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\Woundbox.exe"
    WriteRegStr HKCU "${ENTRY}" Publisher "The Woundbox contributors"
    WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
    WriteRegDWORD HKCU "${ENTRY}" EstimatedSize ${SIZE}
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Woundbox.lnk"
    !insertmacro Dissociate .wbsheet Woundbox.Sheet
    !insertmacro Dissociate .wbtable Woundbox.Table
    !insertmacro Dissociate .wbrules Woundbox.Rules
    DeleteRegKey HKCU "${ENTRY}"
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
SectionEnd

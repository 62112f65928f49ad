; A per-user installer: it needs no admin rights and writes only under HKEY_CURRENT_USER.
!if /FileExists "${NSISDIR}\Stubs\lzma_solid-amd64-unicode"
  Target amd64-unicode ; A 64-bit wine cannot run the 32-bit installer.
!else
  Unicode true
!endif
!include LogicLib.nsh
!include MUI2.nsh
Name "Heed"
OutFile "${OUT}"
RequestExecutionLevel user
ManifestDPIAware true
InstallDir "$LOCALAPPDATA\Programs\Heed"
SetCompressor /SOLID lzma
SetCompressorDictSize 48 ; Large enough to notice that the two programs are nearly the same.

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Heed"
VIAddVersionKey FileDescription "Heed installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Heed developers, MIT licence"

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Heed"
!define CLASSES "Software\Classes"
!define PROGRAM "$INSTDIR\HeedApp.exe"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Japanese

LangString RUNNING ${LANG_ENGLISH} "Heed is running. Save your work and close it, then press Retry."
LangString RUNNING ${LANG_JAPANESE} "Heed が実行中です。作業を保存して Heed を終了してから、「再試行」を押してください。"

; Windows lets nobody write to a program while it runs. Going on would delete the libraries from under it.
; A silent run stops with the exit code 2.
!macro WaitUntilClosed FILE
  ${DoWhile} ${FileExists} "${FILE}"
    ClearErrors
    FileOpen $0 "${FILE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(RUNNING)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro WaitUntilHeedIsClosed
  !insertmacro WaitUntilClosed "${PROGRAM}"
  !insertmacro WaitUntilClosed "$INSTDIR\heed.exe"
!macroend

Section
  !insertmacro WaitUntilHeedIsClosed
  RMDir /r "$INSTDIR\_internal" ; An older version's libraries must not mix with these.
  SetOutPath "$INSTDIR"
  File /r "${APP}\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Heed.lnk" "${PROGRAM}"
  WriteRegStr HKCU "${ENTRY}" DisplayName "Heed"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${ENTRY}" Publisher "The Heed developers"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
  WriteRegStr HKCU "${CLASSES}\.heedstudy" "" "Heed.Study"
  WriteRegStr HKCU "${CLASSES}\.heedtest" "" "Heed.Study"
  WriteRegStr HKCU "${CLASSES}\Heed.Study" "" "Heed study"
  WriteRegStr HKCU "${CLASSES}\Heed.Study\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\Heed.Study\shell\open\command" "" '"${PROGRAM}" "%1"'
SectionEnd

; Only what was installed goes. The user's studies, models and settings stay, even those saved in this folder.
Section Uninstall
  !insertmacro WaitUntilHeedIsClosed
  RMDir /r "$INSTDIR\_internal"
  Delete "${PROGRAM}"
  Delete "$INSTDIR\heed.exe"
  Delete "$INSTDIR\LICENSE.txt"
  Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Heed.lnk"
  DeleteRegKey HKCU "${ENTRY}"
  DeleteRegKey HKCU "${CLASSES}\.heedstudy"
  DeleteRegKey HKCU "${CLASSES}\.heedtest"
  DeleteRegKey HKCU "${CLASSES}\Heed.Study"
SectionEnd

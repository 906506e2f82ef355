; Installs for one user. Only the firewall's rule, which is offered at the end, needs an administrator.
; `build` gives VERSION, FOLDER, ICON, PICTURE and OUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
; Windows would skip a file that it cannot write, and leave half an app.
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define ENGLISH "Tractor Referee"
!define CHINESE "拖拉机裁判台"
!define PROGRAM "$INSTDIR\${ENGLISH}.exe"
!define CLASSES "Software\Classes"
!define KIND "TractorReferee.Event"
!define SEASON_KIND "TractorReferee.Season"
!define FIREWALL '"$SYSDIR\netsh.exe" advfirewall firewall'
!define RULE 'name="${ENGLISH}"'
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\TractorReferee"

Name "$(AppName)"
BrandingText "$(AppName) ${VERSION}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\${ENGLISH}"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PICTURE}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(EventsStay)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
; Windows' own language chooses, and any other gets the first.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

!macro Words name english chinese
  LangString ${name} ${LANG_ENGLISH} "${english}"
  LangString ${name} ${LANG_SIMPCHINESE} "${chinese}"
!macroend
!insertmacro Words AppName "${ENGLISH}" "${CHINESE}"
!insertmacro Words EventFile "Tractor Referee event" "拖拉机比赛文件"
!insertmacro Words SeasonFile "Tractor Referee season" "拖拉机赛季文件"
!insertmacro Words Welcome \
  "This installs ${ENGLISH} ${VERSION} for you alone. It needs no network, and an administrator only if phones are to be let through the firewall.$\n$\nAny version that is already installed is replaced. Your events and settings stay." \
  "即将为当前用户安装${CHINESE} ${VERSION}，不需要联网。只有让手机通过防火墙这一步需要管理员权限，可以跳过。$\n$\n已安装的版本会被替换，比赛文件和设置都会保留。"
!insertmacro Words EventsStay \
  "This removes the program. Your events, their backups and your settings stay." \
  "即将卸载程序。比赛文件、备份和设置都会保留。"
!insertmacro Words StillOpen \
  "${ENGLISH} is still open, so nothing has been changed. Close it, then choose Retry." \
  "${CHINESE}还开着，所以尚未作任何改动。请先关闭它，再点“重试”。"
!insertmacro Words OfferFirewall \
  "Let players' phones reach ${ENGLISH} through Windows Firewall?$\n$\nThis is needed only for entering scores by phone, and holds on public networks too, such as a hall's Wi-Fi. If you choose Yes, Windows asks for an administrator's permission." \
  "是否允许选手的手机通过 Windows 防火墙连接${CHINESE}？$\n$\n只有手机记分需要这项设置，它对赛场 Wi-Fi 等公用网络同样有效。选“是”以后，Windows 会请求管理员授权。"
!insertmacro Words FirewallUnchanged \
  "The app is installed, but the firewall has not been opened, so phones may not get through. Before using phones, run this installer again with an administrator at hand." \
  "程序已装好，但防火墙没有放行，手机可能连不上。如果要用手机记分，请在管理员在场时重新运行本安装程序。"
!insertmacro Words FirewallRuleStays \
  "The firewall's rule for ${ENGLISH} is still there. An administrator can remove it under Windows Security → Firewall → Allow an app." \
  "防火墙里 ${ENGLISH} 的规则还在。可请管理员到“Windows 安全中心 → 防火墙 → 允许应用通过防火墙”里删除。"
!insertmacro Words TooOld \
  "${ENGLISH} needs Windows 10, version 1809, or later." \
  "${CHINESE}需要 Windows 10（1809 版）或更新的系统。"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${ENGLISH}"
VIAddVersionKey FileDescription "${ENGLISH} ${CHINESE} Setup"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

; A running program's file cannot be opened for writing. It is never ended from here: a round may be under way.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "${program}"
    ClearErrors
    FileOpen $0 "${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

; Only by name, since somebody may have saved an event beside the program.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "${PROGRAM}"
  !insertmacro WaitUntilClosed "$INSTDIR\referee.exe"
  RMDir /r "$INSTDIR\_internal"
  Delete "${PROGRAM}"
  Delete "$INSTDIR\referee.exe"
  Delete "$INSTDIR\Licences.txt"
  Delete "$INSTDIR\Uninstall.exe"
  Delete "$SMPROGRAMS\${ENGLISH}.lnk"
  Delete "$SMPROGRAMS\${CHINESE}.lnk"
  Delete "$DESKTOP\${ENGLISH}.lnk"
  Delete "$DESKTOP\${CHINESE}.lnk"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

; Only these commands are elevated, so the app still belongs to whoever ran the installer.
!macro AsAdministrator commands
  ExecShellWait runas "$SYSDIR\cmd.exe" `/d /s /c "${commands}"` SW_HIDE
!macroend

; Sets $0 to 0 if the rule is there. Anyone may read the rules, and an elevated command's outcome does not come back.
!macro LookForRule
  nsExec::Exec `${FIREWALL} show rule ${RULE}`
  Pop $0
!macroend

; If Windows' own question was ever cancelled, it has made rules that block the program, and those would win.
!define DELETE_RULES `${FIREWALL} delete rule name=all program="${PROGRAM}"`
!define ADD_RULE `${FIREWALL} add rule ${RULE} dir=in action=allow protocol=TCP profile=any program="${PROGRAM}"`

Function OfferFirewallRule
  ${If} ${Cmd} `MessageBox MB_YESNO|MB_ICONQUESTION "$(OfferFirewall)" /SD IDNO IDYES`
    !insertmacro AsAdministrator `${DELETE_RULES} & ${ADD_RULE}`
    !insertmacro LookForRule
    ${If} $0 != 0
      MessageBox MB_ICONEXCLAMATION "$(FirewallUnchanged)"
    ${EndIf}
  ${EndIf}
FunctionEnd

Function un.RemoveFirewallRule
  !insertmacro LookForRule
  ${If} $0 == 0
    !insertmacro AsAdministrator `${DELETE_RULES}`
    !insertmacro LookForRule
    ${If} $0 == 0
      MessageBox MB_ICONINFORMATION "$(FirewallRuleStays)" /SD IDOK
    ${EndIf}
  ${EndIf}
FunctionEnd

Function .onInit
  ${IfNot} ${AtLeastBuild} 17763
    MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\$(AppName).lnk" "${PROGRAM}"
  CreateShortcut "$DESKTOP\$(AppName).lnk" "${PROGRAM}"

  WriteRegStr HKCU "${CLASSES}\.tractor" "" "${KIND}"
  WriteRegStr HKCU "${CLASSES}\${KIND}" "" "$(EventFile)"
  WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"${PROGRAM}" "%1"'
  WriteRegStr HKCU "${CLASSES}\.season" "" "${SEASON_KIND}"
  WriteRegStr HKCU "${CLASSES}\${SEASON_KIND}" "" "$(SeasonFile)"
  WriteRegStr HKCU "${CLASSES}\${SEASON_KIND}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${SEASON_KIND}\shell\open\command" "" '"${PROGRAM}" "%1"'
  !insertmacro TellExplorer

  WriteRegStr HKCU "${LISTING}" DisplayName "$(AppName)"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM},0"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1

  Call OfferFirewallRule
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Call un.RemoveFirewallRule
  RMDir "$INSTDIR"
  ReadRegStr $0 HKCU "${CLASSES}\.tractor" ""
  ${If} $0 == "${KIND}"
    DeleteRegKey HKCU "${CLASSES}\.tractor"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\${KIND}"
  ReadRegStr $0 HKCU "${CLASSES}\.season" ""
  ${If} $0 == "${SEASON_KIND}"
    DeleteRegKey HKCU "${CLASSES}\.season"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\${SEASON_KIND}"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro TellExplorer
SectionEnd

# Put Wordweft in this user's Start menu, and make it open .weft files. The folder stays where it is.
$program = Join-Path $PSScriptRoot 'wordweft-window.exe'
$classes = 'HKCU:\Software\Classes'

New-Item -Force -Path "$classes\.weft" -Value 'Wordweft.Project' | Out-Null
New-Item -Force -Path "$classes\Wordweft.Project" -Value 'Wordweft project' | Out-Null
New-Item -Force -Path "$classes\Wordweft.Project\DefaultIcon" -Value "`"$program`",0" | Out-Null
New-Item -Force -Path "$classes\Wordweft.Project\shell\open\command" -Value "`"$program`" `"%1`"" | Out-Null

$menu = Join-Path ([Environment]::GetFolderPath('Programs')) 'Wordweft.lnk'
$shortcut = (New-Object -ComObject WScript.Shell).CreateShortcut($menu)
$shortcut.TargetPath = $program
$shortcut.Save()
Write-Output 'Wordweft is in your Start menu.'

@echo off
rem Runs `kibitz ARGS`, having installed what that needs. It takes Python 3.11 or newer.
setlocal
set "launcher=python"
where py >nul 2>nul && set "launcher=py -3"
if defined PYTHON set launcher="%PYTHON%"
%launcher% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if errorlevel 1 (
  echo Kibitz needs Python 3.11 or newer. Install it from python.org. 1>&2
  pause
  exit /b 1
)
%launcher% "%~dp0scripts\run.py" %*
set "status=%errorlevel%"
rem After a double click, keep the window open until the reason has been read.
if "%~1"=="" if not "%status%"=="0" pause
exit /b %status%

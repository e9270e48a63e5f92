@echo off
rem Called by the commands beside it. Sets JMPI_JAVA to a Java 25 or later, JMPI_HOME to a built jmpi.
set "JMPI_JDK="
if defined JMPI_JAVA (
  call :try "%JMPI_JAVA%"
  call :try "%JMPI_JAVA%\..\.."
  goto found
)
if defined JAVA_HOME call :try "%JAVA_HOME%"
for /f "delims=" %%j in ('where java 2^>nul') do call :try "%%~dpj.."
for %%v in ("Java" "Eclipse Adoptium" "Microsoft" "Zulu" "Amazon Corretto") do (
  for /d %%j in ("%ProgramFiles%\%%~v\*") do call :try "%%~j"
)

:found
if not defined JMPI_JDK (
  echo jmpi: found no Java 25 or later. Install a JDK 25 from https://adoptium.net, and set JMPI_JAVA to its folder if it is not found. 1>&2
  exit /b 2
)
set "JMPI_JAVA=%JMPI_JDK%\bin\java.exe"
for %%r in ("%~dp0..") do set "JMPI_HOME=%%~fr"
if not exist "%JMPI_HOME%\dist\pom.xml" exit /b 0
if defined JMPI_NO_BUILD goto built
if exist "%JMPI_HOME%\dist\target\built" goto built
set "JAVA_HOME=%JMPI_JDK%"
call mvn -B -ntp -q -f "%JMPI_HOME%\pom.xml" -Dquick -Dmaven.test.skip=true -pl dist -am package 1>&2 <nul || exit /b 1

:built
set "JMPI_HOME=%JMPI_HOME%\dist\target\jmpi"
exit /b 0

:try
if defined JMPI_JDK exit /b 0
if not exist "%~f1\release" exit /b 0
for /f tokens^=2^ delims^=^".- %%n in ('findstr /b /c:"JAVA_VERSION=" "%~f1\release"') do (
  if %%n geq 25 set "JMPI_JDK=%~f1"
)
exit /b 0

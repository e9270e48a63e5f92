@echo off
rem Stands in for MPJ Express's launcher.
"%~dp0..\..\bin\jmpirun.cmd" --api mpj %*

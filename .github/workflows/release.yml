name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    needs: test
    strategy:
      matrix:
        # The oldest Ubuntu on offer, since a build needs its own glibc or a later one.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      SIGN_WINDOWS: ${{ secrets.WINDOWS_CERTIFICATE != '' }}
      SIGN_MACOS: ${{ secrets.MACOS_CERTIFICATE != '' }}
      NOTARISE: ${{ secrets.APPLE_ID != '' }}
      WOUNDBOX_TIMESTAMP_URL: ${{ vars.TIMESTAMP_URL }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install uv
      - name: The tag is the version
        run: test "$GITHUB_REF_NAME" = "v$(uv version --short)"

      - name: Linux tools
        if: runner.os == 'Linux'
        run: bash .ci/system-packages
      - name: Windows tools
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          choco install nsis --no-progress -y
          Add-Content $env:GITHUB_PATH "${env:ProgramFiles(x86)}\NSIS"

      - name: Windows certificate
        if: runner.os == 'Windows' && env.SIGN_WINDOWS == 'true'
        shell: pwsh
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: |
          $file = "$env:RUNNER_TEMP\certificate.pfx"
          [IO.File]::WriteAllBytes($file, [Convert]::FromBase64String($env:CERTIFICATE))
          $password = ConvertTo-SecureString $env:PASSWORD -AsPlainText -Force
          $added = Import-PfxCertificate $file Cert:\CurrentUser\My -Password $password
          Remove-Item $file
          Add-Content $env:GITHUB_ENV "WOUNDBOX_WINDOWS_THUMBPRINT=$($added.Thumbprint)"
          $tool = Get-ChildItem "${env:ProgramFiles(x86)}\Windows Kits\10\bin\*\x64\signtool.exe"
          Add-Content $env:GITHUB_PATH $tool[-1].DirectoryName
      - name: macOS certificate
        if: runner.os == 'macOS' && env.SIGN_MACOS == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM: ${{ secrets.APPLE_TEAM }}
          APPLE_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: |
          keys="$RUNNER_TEMP/signing.keychain-db"
          secret=$(uuidgen)
          security create-keychain -p "$secret" "$keys"
          security set-keychain-settings "$keys"
          security unlock-keychain -p "$secret" "$keys"
          security default-keychain -s "$keys"
          security list-keychains -d user -s "$keys"
          base64 --decode <<< "$CERTIFICATE" > "$RUNNER_TEMP/certificate.p12"
          security import "$RUNNER_TEMP/certificate.p12" -P "$PASSWORD" -k "$keys" -T /usr/bin/codesign
          rm "$RUNNER_TEMP/certificate.p12"
          security set-key-partition-list -S apple-tool:,apple: -k "$secret" "$keys" > /dev/null
          echo "WOUNDBOX_MACOS_IDENTITY=Developer ID Application" >> "$GITHUB_ENV"
          if [ "$NOTARISE" = true ]; then
            xcrun notarytool store-credentials woundbox --keychain "$keys" \
              --apple-id "$APPLE_ID" --team-id "$APPLE_TEAM" --password "$APPLE_PASSWORD"
            echo "WOUNDBOX_NOTARY_PROFILE=woundbox" >> "$GITHUB_ENV"
            echo "WOUNDBOX_NOTARY_KEYCHAIN=$keys" >> "$GITHUB_ENV"
          fi

      - run: uv run --locked packaging/build.py

      - name: Self-test on Linux
        if: runner.os == 'Linux'
        run: uv run packaging/check.py linux
      - name: Self-test on macOS
        if: runner.os == 'macOS'
        run: uv run packaging/check.py macos
      - name: Self-test on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item dist\*-setup.exe) /S -Wait
          & "$env:LOCALAPPDATA\Programs\Woundbox\woundbox-cli.exe" --self-test
          exit $LASTEXITCODE

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes

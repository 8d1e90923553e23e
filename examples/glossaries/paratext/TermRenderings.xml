<TermRenderingsList>
  <TermRendering Id="Πέτρος" Guess="false">
    <Renderings>Pedro||Simón ** Pedro (nombre completo)</Renderings>
    <Denials />
  </TermRendering>
  <TermRendering Id="Ἰωάννης-2" Guess="false">
    <Renderings>Juan*</Renderings>
    <Denials>
      <Denial>44003001</Denial>
    </Denials>
  </TermRendering>
</TermRenderingsList>

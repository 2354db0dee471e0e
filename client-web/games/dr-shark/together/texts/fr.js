/** @type {typeof import('./en.js').default} */
export default {
  choose: 'Choisissez un secteur, en secret.',
  chooseAnother: (left) => `Quittez ${left}\u00a0: choisissez un secteur, en secret.`,
  lost: (sector, names) => `${sector} revient à ${names}. Choisissez à nouveau.`,
  chosen: (sector) => `Vous avez choisi ${sector}. C’est un secret.`,
  placed: (sector) => `Vous plongerez en ${sector}.`,
  choosing: (names) => `On attend le choix de ${names}.`,
  manyChoosing: (count) => `${count} espions choisissent.`,
  priority: (rank, count) =>
    `Une case disputée va au plus petit score. Votre priorité\u00a0: ${rank} sur ${count}.`,
  allDive: 'Tout le monde plonge\u00a0!',
  divers: 'Les autres plongeurs',
  watch: (name) => `Regarder ${name}`,
  kept: (count) => `${count} ${count > 1 ? 'gardées' : 'gardée'}`,
  forgiven: 'Pardonné une fois. La prochaine, c’est fini.',
  lastChance: 'dernière chance',
  handful: {
    rule: 'Triez une poignée, gardez une pièce par couleur. Le premier requin ne gâche rien.',
    risk: 'Élargissez l’épuisette. Le premier requin est pardonné, les autres gâchent leur couleur.',
    chance: (percent) => `Risque de perdre une couleur\u00a0: ${percent}\u00a0%`,
    forgiven: 'Le premier requin est pardonné.',
    spared: 'pardonné',
  },
  taken: 'Prise\u00a0!',
  gone: 'Un autre espion a pris cette pièce.',
  hauls: 'Les prises',
  lead: {
    takes: (names, why, points) => `La tête passe à ${names} (+${points})\u00a0: ${why}\u00a0!`,
    loose: 'pièces isolées',
    holds: (names, gap) => `En tête de ${gap}\u00a0: ${names}.`,
    level: (names, score) => `Égalité à ${score}\u00a0: ${names}.`,
  },
};
